// Package life is the vocabulary that the engines and file formats share:
// rules, universes, rectangles of cells, soups, and the [Engine] contract.
//
// Coordinates are Golly's: x grows to the right, y grows down, and a bounded
// grid of W by H cells starts at (-W/2, -H/2), rounded toward zero.
package life
