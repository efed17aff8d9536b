//go:build !cgo

package devices

func openDrawer() (fallbackDrawer, error) { return nil, ErrHeadless }
