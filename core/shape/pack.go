package shape

import (
	"encoding/binary"
	"errors"
	"math"
)

// A packed picture is little-endian 32-bit words: its width, height and paper, then for each shape
// the words below, followed by its text.
const (
	headBytes  = 3 * 4
	shapeBytes = 11 * 4
)

var errCut = errors.New("the packed picture is cut short")

// Pack writes the picture as bytes, which are many times quicker to read than JSON.
func (p Picture) Pack() []byte {
	data := make([]byte, 0, headBytes+len(p.Shapes)*shapeBytes)
	put := func(words ...uint32) {
		for _, word := range words {
			data = binary.LittleEndian.AppendUint32(data, word)
		}
	}
	bits := math.Float32bits
	put(bits(p.Width), bits(p.Height), uint32(p.Paper))
	for _, s := range p.Shapes {
		style := uint32(s.Kind) | uint32(s.Pattern)<<8 | uint32(s.Align)<<16 | bit(s.Dashed)<<24 | bit(s.Bold)<<25
		put(s.Key, style, bits(s.X), bits(s.Y), bits(s.W), bits(s.H), bits(s.Radius), bits(s.Size),
			uint32(s.Fill), uint32(s.Ink), uint32(len(s.Text)))
		data = append(data, s.Text...)
	}
	return data
}

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}

// Unpack reads what Pack wrote.
func Unpack(data []byte) (Picture, error) {
	if len(data) < headBytes {
		return Picture{}, errCut
	}
	word := func(i int) uint32 { return binary.LittleEndian.Uint32(data[4*i:]) }
	float := func(i int) float32 { return math.Float32frombits(word(i)) }
	p := Picture{float(0), float(1), Color(word(2)), make([]Shape, 0, len(data)/shapeBytes)}
	for data = data[headBytes:]; len(data) > 0; {
		if len(data) < shapeBytes || int(word(10)) > len(data)-shapeBytes {
			return Picture{}, errCut
		}
		style, end := word(1), shapeBytes+int(word(10))
		p.Shapes = append(p.Shapes, Shape{
			Key: word(0), Kind: Kind(style), Pattern: Pattern(style >> 8), Align: Align(style >> 16),
			Dashed: style>>24&1 != 0, Bold: style>>25&1 != 0,
			X: float(2), Y: float(3), W: float(4), H: float(5), Radius: float(6), Size: float(7),
			Fill: Color(word(8)), Ink: Color(word(9)), Text: string(data[shapeBytes:end]),
		})
		data = data[end:]
	}
	return p, nil
}
