package wasm

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"
)

// KnownGo begins the versions of Go whose lines are stripped. Another's programs stay whole, and larger.
// Before raising it, compare this file with that runtime's pcHeader and _func, and run the tests.
const KnownGo = "go1.26."

// The layout of Go's table of functions.
const tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

type tableHeader struct {
	Magic, Count, _, _               uint64
	Names, Files, _, PCTables, Funcs uint64 // where each part begins, from the header
}

// Offsets within a function's record. Its lists of pcdata and of funcdata follow one another at the end.
const (
	name, pcSP, pcFile, pcLine, pcDataCount, unit, startLine, funcID, funcDataCount, lists = 4, 16, 20, 24, 28, 32, 36, 40, 43, 44

	noFuncData = 1<<32 - 1
)

// What only traces read, by its index in internal/abi: inlined calls, wrappers and the values of
// arguments. Also the points unsafe for preemption by a signal, which WebAssembly does not have.
var (
	unneededPCData   = map[int]bool{0: true, 2: true, 3: true}
	unneededFuncData = map[int]bool{3: true, 5: true, 6: true, 7: true}
)

var le = binary.LittleEndian

// stripLines leaves a program's stack traces only the names of its own functions, which the linker has no flag for.
func stripLines(memory []byte) {
	if bytes.Count(memory, []byte(tableMagic)) != 1 {
		return
	}
	start := bytes.Index(memory, []byte(tableMagic))
	table := memory[start:]
	var h tableHeader
	if _, err := binary.Decode(table, le, &h); err != nil {
		return
	}
	s := stripper{
		names:    newPool(table[h.Names:h.Files]),
		pcTables: newPool(table[h.PCTables:h.Funcs]),
		needed:   map[uint32]bool{},
	}
	end := 0
	for i := range h.Count {
		at := start + int(h.Funcs) + int(le.Uint32(table[h.Funcs+8*i+4:]))
		end = at + s.strip(memory[at:])
	}
	clear(table[h.Names:h.Funcs])
	copy(s.names.old, s.names.kept)
	copy(s.pcTables.old, s.pcTables.kept)

	// The funcdata comes next. If that is so, the runtime holds its address.
	if next := (end + 7) &^ 7; bytes.Contains(memory[next:], le.AppendUint64(nil, uint64(next))) {
		s.clearUnneeded(memory[next:])
	}
}

type stripper struct {
	names, pcTables *pool
	needed          map[uint32]bool // all the funcdata, by offset
}

// strip rewrites a function's record, and gives its length.
func (s *stripper) strip(record []byte) int {
	for _, field := range []int{pcFile, pcLine, unit, startLine} {
		le.PutUint32(record[field:], 0)
	}
	s.names.keep(record[name:], func(names []byte) []byte { return firstName(names, record[funcID] != 0) })
	s.pcTables.keep(record[pcSP:], firstPCTable)
	at := lists
	for i := range int(le.Uint32(record[pcDataCount:])) {
		if unneededPCData[i] {
			le.PutUint32(record[at:], 0)
		}
		s.pcTables.keep(record[at:], firstPCTable)
		at += 4
	}
	for i := range int(record[funcDataCount]) {
		if offset := le.Uint32(record[at:]); offset != noFuncData {
			s.needed[offset] = s.needed[offset] || !unneededFuncData[i]
		}
		if unneededFuncData[i] {
			le.PutUint32(record[at:], noFuncData)
		}
		at += 4
	}
	return at
}

func (s *stripper) clearUnneeded(funcData []byte) {
	offsets := slices.Sorted(maps.Keys(s.needed))
	for i := 1; i < len(offsets); i++ {
		if !s.needed[offsets[i-1]] {
			clear(funcData[offsets[i-1]:offsets[i]])
		}
	}
}

// A pool holds items that records share, and refer to by offset. Offset 0 is none.
type pool struct {
	old, kept []byte
	offsets   map[string]uint32 // in kept
}

func newPool(old []byte) *pool { return &pool{old, []byte{0}, map[string]uint32{}} }

// keep carries over what first makes of the item whose offset is in the field, and corrects the field.
func (p *pool) keep(field []byte, first func([]byte) []byte) {
	if le.Uint32(field) == 0 {
		return
	}
	item := first(p.old[le.Uint32(field):])
	if p.offsets[string(item)] == 0 {
		p.offsets[string(item)] = uint32(len(p.kept))
		p.kept = append(p.kept, item...)
	}
	le.PutUint32(field, p.offsets[string(item)])
}

// firstName is a name without folders and type arguments, and the zero that ends it. Of a library's
// function it is only the package, unless that is special: the runtime reads the names of those.
func firstName(data []byte, special bool) []byte {
	name := data[:bytes.IndexByte(data, 0)]
	own := bytes.HasPrefix(name, []byte("whywait/")) || bytes.HasPrefix(name, []byte("main."))
	if open, end := bytes.IndexByte(name, '['), bytes.LastIndexByte(name, ']'); 0 <= open && open < end {
		name = slices.Concat(name[:open+1], name[end:])
	}
	name = name[bytes.LastIndexByte(name, '/')+1:]
	if !own && !special {
		name = name[:bytes.IndexByte(name, '.')+1]
	}
	return slices.Concat(name, []byte{0})
}

// firstPCTable is one or more pairs of varints, and the zero that ends them.
func firstPCTable(data []byte) []byte {
	end := 0
	for end == 0 || data[end] != 0 {
		for range 2 {
			_, width := binary.Uvarint(data[end:])
			end += width
		}
	}
	return data[:end+1]
}
