// Package wasm rewrites a WebAssembly module from Go's linker so that it gzips better, and computes just what it did.
package wasm

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

const (
	header      = "\x00asm\x01\x00\x00\x00"
	dataSection = 11
	dataCount   = 12 // a section that only modules which refer to their segments have

	// A segment is segmentStart, an address, segmentAt, a length, and its bytes.
	segmentStart = "\x00\x41"
	segmentAt    = "\x0b"
)

var errForm = errors.New("this is not a WebAssembly module as Go writes them")

// Shrink gives the module one data segment, and strips its line numbers. Go's linker leaves out runs of
// zeros by writing up to 100,000 segments, and their addresses cost gzip far more than the zeros would.
func Shrink(module []byte) ([]byte, error) {
	r := &reader{rest: module}
	r.expect(header)
	out := []byte(header)
	for len(r.rest) > 0 && r.err == nil {
		id, content := r.number(), r.sized()
		switch id {
		case dataCount:
			return nil, errForm
		case dataSection:
			var err error
			if content, err = join(content, builtByKnownGo(module)); err != nil {
				return nil, err
			}
		}
		out = appendSized(append(out, byte(id)), content)
	}
	return out, r.err
}

// builtByKnownGo reads the section in which the linker names its version, after the name and a length.
func builtByKnownGo(module []byte) bool {
	_, rest, _ := bytes.Cut(module, []byte("\x08language\x01\x02Go"))
	return len(rest) > 0 && bytes.HasPrefix(rest[1:], []byte(KnownGo))
}

func join(section []byte, strip bool) ([]byte, error) {
	r := &reader{rest: section}
	var memory []byte // from address 0, as a new memory is all zeros
	for count := r.number(); count > 0 && r.err == nil; count-- {
		r.expect(segmentStart)
		address := r.number()
		r.expect(segmentAt)
		data := r.sized()
		memory = append(memory, make([]byte, max(address+len(data)-len(memory), 0))...)
		copy(memory[address:], data)
	}
	if strip {
		stripLines(memory)
	}
	return appendSized([]byte("\x01"+segmentStart+"\x00"+segmentAt), memory), r.err
}

func appendSized(to, data []byte) []byte {
	return slices.Concat(binary.AppendUvarint(to, uint64(len(data))), data)
}

// reader keeps its first error.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) expect(prefix string) {
	var found bool
	if r.rest, found = bytes.CutPrefix(r.rest, []byte(prefix)); !found {
		r.err = errForm
	}
}

func (r *reader) number() int {
	n, width := binary.Uvarint(r.rest)
	if width <= 0 || n >= 1<<31 {
		r.err = errForm
		return 0
	}
	r.rest = r.rest[width:]
	return int(n)
}

func (r *reader) sized() (data []byte) {
	if size := r.number(); size <= len(r.rest) {
		data, r.rest = r.rest[:size], r.rest[size:]
	} else {
		r.err = errForm
	}
	return data
}
