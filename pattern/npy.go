package pattern

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gpulife/life"
)

// The format is described at https://numpy.org/doc/stable/reference/generated/numpy.lib.format.html.
const (
	npyMagic     = "\x93NUMPY"
	npyAlignment = 64
	// npyOwnEnd ends the header of an array that our comments follow, as a second array. Readers ignore the spaces.
	npyOwnEnd = ",   }"
)

// npyHeader describes the array that follows it.
type npyHeader struct {
	height, width int64
	columnsFirst  bool
	// The ways to store a cell. Only floats have two zeros, and bright is the 255 of an image.
	one, bright, zero, negativeZero string
	// isBool says that any byte but 0 is true.
	isBool                          bool
	sawOne, sawBright, sawOtherTrue bool
}

func (p *Pattern) readNPY(source io.Reader) error {
	meter := &byteCounter{source: source}
	input := bufio.NewReader(meter)
	text, err := readNPYHeader(input)
	if err != nil {
		return explainEnd("array's header", err)
	}
	header, err := parseNPYHeader(text)
	if err != nil {
		return err
	}
	cells := newRaster(meter, header.width, header.height)
	if header.columnsFirst {
		err = header.readColumns(input, cells)
	} else {
		err = cells.readRows(func(column, row, count int64) (uint64, error) {
			return header.readCells(input, column, row, count)
		})
	}
	if err != nil {
		return explainEnd(fmt.Sprintf("array of shape (%d, %d)", header.height, header.width), err)
	}
	if strings.HasSuffix(text, npyOwnEnd) {
		comments, err := readNPYComments(input)
		if err != nil {
			return explainEnd("record of the array's rule and position", err)
		}
		if err := p.readRasterComments(comments, &cells); err != nil {
			return err
		}
	}
	if _, err := input.Peek(1); err == nil {
		p.warn("more data follows the first array, which alone is read")
		p.leaveUnread("more data after the array")
	} else if !errors.Is(err, io.EOF) {
		return err
	}
	if header.sawOtherTrue {
		p.leaveUnread("its values above 1")
	}
	if header.sawBright {
		p.leaveUnread("its values of 255")
		return p.setDrawing(cells, "255")
	}
	return p.setRaster(cells)
}

// npyCommentsHeader is that of one string of bytes.
const npyCommentsHeader = "{'descr': '|S%d', 'fortran_order': False, 'shape': (), }"

func readNPYComments(input *bufio.Reader) ([]byte, error) {
	text, err := readNPYHeader(input)
	if err != nil {
		return nil, err
	}
	var length uint32
	if _, err := fmt.Sscanf(text, npyCommentsHeader, &length); err != nil {
		return nil, fmt.Errorf("the second array's header is damaged: it reads %.100q", text)
	}
	if length > maxCommentBytes {
		return nil, errComments
	}
	comments := make([]byte, length)
	_, err = io.ReadFull(input, comments)
	return comments, err
}

func (h *npyHeader) readColumns(input *bufio.Reader, cells raster) error {
	if cells.area.Empty() {
		return nil
	}
	for column := range h.width {
		for row := range h.height {
			cell, err := h.readCells(input, column, row, 1)
			if err != nil {
				return err
			}
			if err := cells.add(column, row, cell); err != nil {
				return err
			}
		}
	}
	return nil
}

func (h *npyHeader) readCells(input *bufio.Reader, column, row, count int64) (cells uint64, err error) {
	size := int64(len(h.one))
	data, err := take(input, count*size)
	if err != nil {
		return 0, err
	}
	for i := range count {
		if size == 1 && (data[i] <= 1 || h.isBool) && !h.sawBright {
			cells |= uint64(min(data[i], 1)) << i
			h.sawOtherTrue = h.sawOtherTrue || data[i] > 1
			h.sawOne = h.sawOne || cells != 0
			continue
		}
		switch element := string(data[i*size:][:size]); {
		case element == h.zero, element == h.negativeZero:
			continue
		case element == h.one && !h.sawBright:
			h.sawOne = true
		case element == h.bright && !h.sawOne:
			h.sawBright = true
		default:
			return 0, fmt.Errorf("the array's element [%d, %d] is neither 0 nor 1 (or 255 throughout); "+
				"save a comparison, such as numpy.save(name, array > 0)", row, column+i)
		}
		cells |= 1 << i
	}
	return cells, nil
}

func readNPYHeader(input *bufio.Reader) (string, error) {
	preface, err := take(input, int64(len(npyMagic))+2)
	if err != nil {
		return "", err
	}
	major, minor := preface[len(npyMagic)], preface[len(npyMagic)+1]
	if major < 1 || major > 3 || minor != 0 {
		return "", fmt.Errorf("the .npy file is version %d.%d, and only 1.0 to 3.0 are known", major, minor)
	}
	var field [4]byte
	fieldBytes := len(field)
	if major == 1 {
		fieldBytes = 2
	}
	if _, err := io.ReadFull(input, field[:fieldBytes]); err != nil {
		return "", err
	}
	length := binary.LittleEndian.Uint32(field[:])
	if length > maxNPYHeader {
		return "", fmt.Errorf("the array's header claims %d bytes, and may have %d", length, maxNPYHeader)
	}
	text := make([]byte, length)
	if _, err := io.ReadFull(input, text); err != nil {
		return "", err
	}
	return strings.ReplaceAll(strings.TrimSpace(string(text)), `"`, "'"), nil
}

// npyEntry is a key and a value of the Python dictionary in a header.
const npyEntry = `\s*'(\w+)'\s*:\s*('[^']*'|True|False|\([^()]*\)|\[.*\])\s*`

var npyDictionary = regexp.MustCompile(`^\{` + npyEntry + `,` + npyEntry + `,` + npyEntry + `,?\s*\}$`)

func parseNPYHeader(text string) (h npyHeader, err error) {
	values := map[string]string{}
	if match := npyDictionary.FindStringSubmatch(text); match != nil {
		for entry := range slices.Chunk(match[1:], 2) {
			values[entry[0]] = entry[1]
		}
	}
	element, order, shape := values["descr"], values["fortran_order"], values["shape"]
	if element == "" || order != "True" && order != "False" || !strings.HasPrefix(shape, "(") {
		return h, fmt.Errorf("the array's header is damaged: it reads %.100q", text)
	}
	h.columnsFirst = order == "True"
	if err := h.parseElement(strings.Trim(element, "'")); err != nil {
		return h, err
	}
	err = h.parseShape(shape)
	return h, err
}

// npyOnes is the number 1 in each type, with its lowest byte first.
var npyOnes = map[string]string{
	"b1": "\x01", "i1": "\x01", "u1": "\x01", "i2": "\x01\x00", "u2": "\x01\x00",
	"i4": "\x01\x00\x00\x00", "u4": "\x01\x00\x00\x00",
	"i8": "\x01\x00\x00\x00\x00\x00\x00\x00", "u8": "\x01\x00\x00\x00\x00\x00\x00\x00",
	"f2": "\x00\x3c", "f4": "\x00\x00\x80\x3f", "f8": "\x00\x00\x00\x00\x00\x00\xf0\x3f",
}

// npyBrights is 255 likewise. The larger integers add zeros to that of u1.
var npyBrights = map[string]string{
	"f2": "\xf8\x5b", "f4": "\x00\x00\x7f\x43", "f8": "\x00\x00\x00\x00\x00\xe0\x6f\x40", "i1": "",
}

func (h *npyHeader) parseElement(element string) error {
	kind := strings.TrimLeft(element, "<>|=")
	order := strings.TrimSuffix(element, kind)
	one := []byte(npyOnes[kind])
	if len(one) == 0 || len(one) > 1 && order != "<" && order != ">" {
		return fmt.Errorf("the array's type is %.40q; expected bool, or an integer or float of up to 64 bits "+
			"in a stated byte order", element)
	}
	negativeZero := make([]byte, len(one))
	h.zero = string(negativeZero)
	if kind[0] == 'f' {
		negativeZero[len(one)-1] = 0x80
	}
	brightText, isListed := npyBrights[kind]
	if !isListed {
		brightText = "\xff" + h.zero[1:]
	}
	bright := []byte(brightText)
	if order == ">" {
		slices.Reverse(bright)
		slices.Reverse(one)
		slices.Reverse(negativeZero)
	}
	h.one, h.bright, h.negativeZero = string(one), string(bright), string(negativeZero)
	h.isBool = kind == "b1"
	return nil
}

// npyShape allows one channel or one frame, and the L that Python 2 put after a long integer.
var npyShape = regexp.MustCompile(`^\(\s*(?:1L?\s*,\s*)*?(\d+)L?\s*,\s*(\d+)L?\s*(?:,\s*1L?\s*)*,?\s*\)$`)

func (h *npyHeader) parseShape(shape string) error {
	sides := npyShape.FindStringSubmatch(shape)
	if sides == nil {
		return fmt.Errorf("the array's shape is %.60q; expected two dimensions, (rows, columns)", shape)
	}
	height, heightErr := strconv.ParseInt(sides[1], 10, 64)
	width, widthErr := strconv.ParseInt(sides[2], 10, 64)
	if heightErr != nil || widthErr != nil || max(width, height) > life.MaxCoordinate {
		return fmt.Errorf("the array's shape %.60q is too large: a side is at most %d", shape, life.MaxCoordinate)
	}
	h.height, h.width = height, width
	return nil
}

func (e *encoder) npy() error {
	area, err := e.rasterArea(".npy")
	if err != nil {
		return err
	}
	const cellsHeader = "{'descr': '|u1', 'fortran_order': False, 'shape': (%d, %d)" + npyOwnEnd
	e.npyHeader(fmt.Sprintf(cellsHeader, area.Height, area.Width))
	err = e.writeRows(area, func(data []byte, words []uint64, count int64) []byte {
		for i := range count {
			data = append(data, byte(words[i>>6]>>(i&63)&1))
		}
		return data
	})
	if err != nil {
		return err
	}
	comments := rasterComments(e.header, area)
	e.npyHeader(fmt.Sprintf(npyCommentsHeader, len(comments)))
	e.put([]byte(comments))
	return nil
}

func (e *encoder) npyHeader(text string) {
	const preface, lengthBytes = npyMagic + "\x01\x00", 2
	text += strings.Repeat(" ", npyAlignment-1-(len(preface)+lengthBytes+len(text))%npyAlignment) + "\n"
	e.put(binary.LittleEndian.AppendUint16([]byte(preface), uint16(len(text))))
	e.put([]byte(text))
}
