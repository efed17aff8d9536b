package raster

import (
	"bytes"
	"encoding/binary"
)

// orientation turns a stored image upright. The swap is done first.
type orientation struct{ swapXY, mirrorX, mirrorY bool }

// exifOrientations has the values of the Orientation tag that change anything.
var exifOrientations = map[uint16]orientation{
	2: {mirrorX: true}, 3: {mirrorX: true, mirrorY: true}, 4: {mirrorY: true},
	5: {swapXY: true}, 6: {swapXY: true, mirrorX: true},
	7: {swapXY: true, mirrorX: true, mirrorY: true}, 8: {swapXY: true, mirrorY: true},
}

// place returns where a stored pixel goes in an upright image of the given size.
func (o orientation) place(x, y, width, height int64) (column, row int64) {
	if o.swapXY {
		x, y = y, x
	}
	if o.mirrorX {
		x = width - 1 - x
	}
	if o.mirrorY {
		y = height - 1 - y
	}
	return x, y
}

// orientationIn ignores damaged EXIF data, as image viewers do.
func orientationIn(exif []byte) orientation {
	const headerBytes, entryBytes, orientationTag = 8, 12, 0x0112
	if len(exif) < headerBytes {
		return orientation{}
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := after(exif, int64(order.Uint32(exif[4:])))
	entries := after(directory, 2)
	for i := 0; len(entries) >= entryBytes && i < int(order.Uint16(directory)); i++ {
		if order.Uint16(entries) == orientationTag {
			return exifOrientations[order.Uint16(entries[8:])]
		}
		entries = entries[entryBytes:]
	}
	return orientation{}
}

func after(data []byte, count int64) []byte { return data[min(count, int64(len(data))):] }

// jpegEXIF returns the data from the start of the EXIF segment's content, or nil.
func jpegEXIF(data []byte) []byte {
	const marker, exifSegment, firstScan = 0xff, 0xe1, 0xda
	for data = after(data, 2); len(data) >= 4 && data[0] == marker && data[1] != firstScan; {
		if data[1] == marker {
			data = data[1:]
			continue
		}
		if exif, ok := bytes.CutPrefix(data[4:], []byte("Exif\x00\x00")); ok && data[1] == exifSegment {
			return exif
		}
		data = after(data, 2+int64(binary.BigEndian.Uint16(data[2:])))
	}
	return nil
}

func pngEXIF(data []byte) []byte { return pngChunk(data, "eXIf") }

// pngChunk returns the content of the first chunk of a kind, or nil.
func pngChunk(data []byte, kind string) []byte {
	const signature, lengthAndKind, checksum = 8, 8, 4
	for data = after(data, signature); len(data) >= lengthAndKind; {
		end := lengthAndKind + int64(binary.BigEndian.Uint32(data))
		if string(data[4:lengthAndKind]) == kind {
			return data[lengthAndKind:min(end, int64(len(data)))]
		}
		data = after(data, end+checksum)
	}
	return nil
}
