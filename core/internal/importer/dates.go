package importer

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// Dates are seconds on the cluster's wall clock, counted as if it showed UTC. Zero is no date.

const (
	hour = 3600
	day  = 24 * hour

	firstDate = 631152000  // 1990
	lastDate  = 3471292800 // 2080, so that no two lie further apart than a scenario allows
)

// defaultDate is the moment of a paste that has no clock.
var defaultDate = time.Date(2026, time.January, 5, 9, 0, 0, 0, time.UTC).Unix()

func parseDate(s string, layouts ...string) (int64, bool) {
	for _, layout := range layouts {
		if date, err := time.Parse(layout, s); err == nil {
			_, offset := date.Zone()
			return date.Unix() + int64(offset), date.Unix() >= firstDate && date.Unix() <= lastDate
		}
	}
	return 0, false
}

func absoluteDate(s string) (int64, bool) {
	if len(s) <= len(time.DateOnly) || s[len("2006")] != '-' {
		return 0, false
	}
	if s[len(time.DateOnly)] != 'T' {
		s = s[:len(time.DateOnly)] + "T" + s[len(time.DateOnly)+1:]
	}
	return parseDate(s, "2006-01-02T15:04:05", "2006-01-02T15:04", time.RFC3339, "2006-01-02T15:04:05-0700")
}

func epochDate(s string) (int64, bool) {
	if !isDigits(s) {
		return 0, false
	}
	n, err := strconv.ParseInt(s, 10, 64)
	return n, err == nil && n >= firstDate && n <= lastDate
}

// relativeDate reads the forms of SLURM_TIME_FORMAT=relative, as they would be meant at now.
func relativeDate(s string, now int64) (int64, bool) {
	today, words := time.Unix(now, 0).UTC().Truncate(24*time.Hour), strings.Fields(s)
	if len(words) == 0 {
		return 0, false
	}
	if date, ok := parseDate(s, "2 Jan 2006"); ok {
		return date, true
	}
	since, err := time.Parse("15:04:05", words[len(words)-1]+strings.Repeat(":00", max(2-strings.Count(s, ":"), 0)))
	date := today
	switch name := strings.Join(words[:len(words)-1], " "); name {
	case "":
	case "Ystday":
		date = today.AddDate(0, 0, -1)
	case "Tomorr":
		date = today.AddDate(0, 0, 1)
	default:
		if weekday := slices.Index(strings.Fields("Sun Mon Tue Wed Thu Fri Sat"), name); weekday >= 0 {
			date = today.AddDate(0, 0, (weekday-int(today.Weekday())+7)%7)
		} else if inYear, bad := time.Parse("2 Jan", name); bad != nil {
			return 0, false
		} else if date = inYear.AddDate(today.Year(), 0, 0); date.After(today.AddDate(0, 1, 0)) {
			date = date.AddDate(-1, 0, 0)
		}
	}
	return date.Unix() + int64(since.Hour()*hour+since.Minute()*60+since.Second()), err == nil
}

// readDate takes what date prints, and the line above squeue -l.
func (p *paste) readDate(lines []line) (int, error) {
	s := lines[0].trimmed()
	if len(s) > 40 || len(s) < 20 || !strings.Contains(s, ":") {
		return 0, nil
	}
	words := slices.DeleteFunc(strings.Fields(s), func(word string) bool {
		isZone := len(word) > 2 && strings.Trim(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
		return isZone || word[0] == '+' || word[0] == '-'
	})
	date, ok := parseDate(strings.Join(words, " "), "Mon Jan 2 15:04:05 2006", "Mon Jan 2 03:04:05 PM 2006", "Mon 2 Jan 15:04:05 2006",
		"Mon 2 Jan 2006 15:04:05", "Mon 2 Jan 2006 03:04:05 PM", "Mon, 2 Jan 2006 15:04:05", time.RFC3339)
	if !ok {
		return 0, nil
	}
	p.dateLine = max(p.dateLine, date)
	return 1, nil
}

// findZone works out how far the wall clock is from epoch times, where the files have both.
func (p *paste) findZone() {
	local, epoch := max(p.dateLine, p.configDate), int64(0)
	for _, id := range p.order {
		r := p.records[id]
		for _, f := range []field{submit, lastLooked, start} {
			if f == start && stateOf(r.values[jobState]) == pending {
				continue
			}
			if date, ok := epochDate(r.values[f]); ok {
				epoch = max(epoch, date)
			}
		}
		if date, ok := absoluteDate(r.values[start]); ok && stateOf(r.values[jobState]) == running {
			used, _ := span(r.values[elapsed])
			local = max(local, date+int64(used))
		}
	}
	const step = hour / 2
	switch gap := local - epoch + 60; {
	case epoch == 0:
	case local != 0 && gap > -12*hour && gap < 15*hour:
		p.zone = (gap+day)/step*step - day
		p.note(Assumed, "epoch times are %+g hours off the cluster's clock, going by the latest time of each sort.", float64(-p.zone)/hour)
	default:
		p.note(Assumed, "epoch times are shown in UTC, since the files name no zone. The output of `date` would settle it.")
	}
}

// date reads a date in any of Slurm's forms. A word for none gives 0.
func (p *paste) date(s string) (date int64, ok bool) {
	if isNothing(s) || s == "0" {
		return 0, true
	}
	if date, ok = absoluteDate(s); ok {
		return date, true
	}
	if date, ok = epochDate(s); ok {
		return date + p.zone, true
	}
	today := max(p.dateLine, p.configDate)
	if today == 0 {
		today = defaultDate
	}
	if date, ok = relativeDate(s, today); ok {
		p.note(Assumed, "the days of relative times such as Ystday 14:02, with elapsed times going first. Set SLURM_TIME_FORMAT=standard for whole dates.")
		return date, true
	}
	return 0, false
}

func formatDate(date int64) string { return time.Unix(date, 0).UTC().Format("2006-01-02T15:04:05") }
