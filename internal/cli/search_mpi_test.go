//go:build mpi

package cli

import "testing"

func TestMPISharesSoups(t *testing.T) {
	const soups = "--soups 1000 --root benchseed --engine cpu -o "
	u := newUser(t)
	printed := u.onRanks(3, "search --json "+soups+"got.txt").exits(0).stdout.String()
	contains(t, printed, `"ranks":3`)
	sameCensus(t, decode[censusResult](t, printed), u.search(soups+"want.txt"))
	u.sameFiles("got.txt", "want.txt")
	u.onRanks(2, "search --soups 1e9 --engine cpu --rule B34/S34").exits(exitFailed, "explodes")
}
