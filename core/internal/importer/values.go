package importer

import (
	"math"
	"strconv"
	"strings"

	"whywait/core/internal/clock"
	"whywait/core/internal/slurm/value"
)

// count reads the number with which a value begins, as in 32+, 1-1 or 1.50K. It is 0 if there is none.
func count(s string) int {
	if !startsWithDigit(s) {
		return 0
	}
	rest := strings.TrimLeft(s, "0123456789.")
	n, _ := strconv.ParseFloat(s[:len(s)-len(rest)], 64)
	if strings.HasPrefix(rest, "K") {
		n *= 1024
	}
	return int(min(n, value.Max))
}

// megabytes reads a size such as 500, 8G or 62.50G.
func megabytes(s string) (int64, bool) {
	if !startsWithDigit(s) {
		return 0, false
	}
	s = strings.TrimSuffix(strings.ToUpper(s), "B")
	digits := strings.TrimRight(s, "KMGTP")
	n, err := strconv.ParseFloat(digits, 64)
	if digits != s {
		n *= math.Pow(1024, float64(strings.IndexByte("KMGTP", s[len(digits)])-1))
	}
	if err != nil || !(n >= 0 && n < 1<<31) {
		return 0, false
	}
	return int64(math.Ceil(n)), true
}

// span reads a length of time, in which a bare number is minutes.
func span(s string) (clock.Time, bool) {
	if s == "" {
		return 0, false
	}
	t, err := value.Span(s)
	return t, err == nil
}

// tres is one amount of a list such as cpu=8,mem=40G,gres/gpu=2. One that is cut short does not count.
func tres(list, name string) string {
	for item := range strings.SplitSeq(list, ",") {
		if key, amount, _ := strings.Cut(item, "="); strings.EqualFold(key, name) && !strings.HasSuffix(amount, "+") {
			return amount
		}
	}
	return ""
}

// withoutParentheses drops remarks such as (S:0-1) and (unfulfilled).
func withoutParentheses(s string) string {
	var kept strings.Builder
	for s != "" {
		before, remark, _ := strings.Cut(s, "(")
		kept.WriteString(before)
		_, s, _ = strings.Cut(remark, ")")
	}
	return kept.String()
}

// amounts reads generic resources as any release writes them.
func amounts(s string) (found []value.Amount) {
	for _, item := range value.List(strings.ReplaceAll(withoutParentheses(s), "=", ":")) {
		one, err := value.Amounts(item)
		if err == nil && len(one) == 1 && one[0].Count > 0 && isName(one[0].Name) && (one[0].Type == "" || isName(one[0].Type)) && one[0].Name != "cpu" {
			found = append(found, one[0])
		}
	}
	return found
}

func formatAmounts(all []value.Amount) string {
	items := make([]string, len(all))
	for i, a := range all {
		items[i] = strings.TrimSuffix(a.Name+":"+a.Type, ":") + ":" + strconv.Itoa(min(a.Count, value.Max))
	}
	return strings.Join(items, ",")
}

func cleanGres(s string) string { return formatAmounts(amounts(s)) }

// formatTasks writes rising tasks as ranges.
func formatTasks(tasks []int) string {
	var ranges []string
	for from, to := 0, 0; from < len(tasks); from = to {
		for to = from + 1; to < len(tasks) && tasks[to] == tasks[to-1]+1; to++ {
		}
		if ranges = append(ranges, strconv.Itoa(tasks[from])); to-from > 1 {
			ranges[len(ranges)-1] += "-" + strconv.Itoa(tasks[to-1])
		}
	}
	return strings.Join(ranges, ",")
}

func divideUp(a, b int) int { return (a + b - 1) / max(b, 1) }
