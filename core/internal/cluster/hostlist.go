package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const digits = "0123456789"

// Expand lists the hosts of a host list such as "n[1-3,07],gpu[1-2]a".
func Expand(list string) ([]string, error) {
	var hosts []string
	for _, pattern := range splitOutsideBrackets(list) {
		more, err := expandPattern(pattern, MaxNodes-len(hosts))
		if err != nil {
			return nil, fmt.Errorf("host list %.200q %w", list, err)
		}
		hosts = append(hosts, more...)
	}
	return hosts, nil
}

func splitOutsideBrackets(list string) []string {
	inside := false
	return strings.FieldsFunc(list, func(r rune) bool {
		inside = r == '[' || (inside && r != ']')
		return !inside && (r == ',' || r == ' ')
	})
}

const maxName = 255 // as in DNS

// ErrOverLimit is within the error of a host list that is well formed, and too large.
var ErrOverLimit = errors.New("over the limit")

var (
	errTooManyHosts = fmt.Errorf("is %w of %d nodes", ErrOverLimit, MaxNodes)
	errLongName     = fmt.Errorf("has a name %w of %d characters", ErrOverLimit, maxName)
)

func expandPattern(pattern string, room int) ([]string, error) {
	hosts := []string{""}
	for pattern != "" {
		prefix, rest, opened := strings.Cut(pattern, "[")
		ranges, rest, closed := strings.Cut(rest, "]")
		if opened != closed || strings.Contains(prefix, "]") {
			return nil, errors.New("has an unmatched bracket")
		}
		numbers := []string{""}
		if opened {
			var err error
			if numbers, err = expandRanges(ranges, room); err != nil {
				return nil, err
			}
		}
		if len(hosts)*len(numbers) > room {
			return nil, errTooManyHosts
		}
		if len(hosts[0])+len(prefix)+len(numbers[0]) > maxName {
			return nil, errLongName
		}
		var longer []string
		for _, host := range hosts {
			for _, number := range numbers {
				longer = append(longer, host+prefix+number)
			}
		}
		hosts, pattern = longer, rest
	}
	return hosts, nil
}

func expandRanges(ranges string, room int) ([]string, error) {
	var numbers []string
	for part := range strings.SplitSeq(ranges, ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		low, errLow := strconv.ParseUint(from, 10, 63)
		high, errHigh := strconv.ParseUint(to, 10, 63)
		if errLow != nil || errHigh != nil || high < low {
			return nil, fmt.Errorf("has a bad range, %q", part)
		}
		if high-low >= uint64(room-len(numbers)) {
			return nil, errTooManyHosts
		}
		if len(from) > maxName {
			return nil, errLongName
		}
		for n := low; n <= high; n++ {
			numbers = append(numbers, fmt.Sprintf("%0*d", len(from), n))
		}
	}
	return numbers, nil
}

// Compress writes hosts as a host list, in their order: n1, n2, n3 and n5 give "n[1-3,5]".
func Compress(hosts []string) string {
	list := make([]byte, 0, 64)
	for len(hosts) > 0 {
		prefix, n := stem(hosts[0]), 0
		for n < len(hosts) && hosts[n] != prefix && stem(hosts[n]) == prefix {
			n++
		}
		if n > 1 {
			list = appendRanges(append(list, prefix...), hosts[:n], len(prefix))
		} else {
			list = append(list, hosts[0]...)
		}
		if hosts = hosts[max(1, n):]; len(hosts) > 0 {
			list = append(list, ',')
		}
	}
	return string(list)
}

// stem is a name without the number that it ends in.
func stem(name string) string {
	for name != "" && name[len(name)-1]-'0' <= 9 {
		name = name[:len(name)-1]
	}
	return name
}

// appendRanges writes the hosts' numbers, which begin at the given offset, in brackets.
func appendRanges(list []byte, hosts []string, offset int) []byte {
	for gap := byte('['); len(hosts) > 0; gap = ',' {
		first, n := hosts[0][offset:], 1
		low, _ := strconv.Atoi(first)
		for n < len(hosts) && spells(hosts[n][offset:], low+n, len(first)) {
			n++
		}
		if list = append(append(list, gap), first...); n > 1 {
			list = append(append(list, '-'), hosts[n-1][offset:]...)
		}
		hosts = hosts[n:]
	}
	return append(list, ']')
}

// spells says whether the digits are that number, padded with zeros to that width.
func spells(number string, value, width int) bool {
	n, err := strconv.Atoi(number)
	return err == nil && n == value && (len(number) == width || (len(number) > width && number[0] != '0'))
}

// CompareNames orders names with their numbers compared as numbers, so n2 comes before n10.
func CompareNames(a, b string) int {
	x, y := a, b
	for x != "" && y != "" {
		restX, restY := strings.TrimLeft(x, digits), strings.TrimLeft(y, digits)
		if restX == x || restY == y {
			if x[0] != y[0] {
				return cmp.Compare(x[0], y[0])
			}
			x, y = x[1:], y[1:]
			continue
		}
		m, n := strings.TrimLeft(x[:len(x)-len(restX)], "0"), strings.TrimLeft(y[:len(y)-len(restY)], "0")
		if order := cmp.Or(cmp.Compare(len(m), len(n)), cmp.Compare(m, n)); order != 0 {
			return order
		}
		x, y = restX, restY
	}
	return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(a, b))
}
