// Package clock holds simulated time: whole seconds since time 0, and the wall clock laid over them.
package clock

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// Time is a moment, in seconds since time 0, or the span between two moments.
type Time int64

// Spans of time.
const (
	Second Time = 1
	Minute      = 60 * Second
	Hour        = 60 * Minute
	Day         = 24 * Hour
	Week        = 7 * Day
	Year        = 365 * Day
)

// Never is a moment that does not come, or a span without end. A few may be added without overflow.
const Never Time = math.MaxInt64 / 8

// Max is the longest time that any input may name.
const Max = 100 * Year

var units = []struct {
	span         Time
	letter, word string
}{{Day, "d", "d"}, {Hour, "h", "h"}, {Minute, "m", "min"}, {Second, "s", "s"}}

// Parse reads a time as scenarios write it: 90s, 1h30m, 2d, 1:30:00 or 1-12:00:00.
func Parse(text string) (Time, error) {
	rest := strings.ToLower(strings.ReplaceAll(text, " ", ""))
	if rest == "0" {
		return 0, nil
	}
	if _, err := strconv.ParseFloat(rest, 64); err == nil && rest[0] != '-' {
		return 0, fmt.Errorf("%q has no unit: write %ss for seconds or %sm for minutes", text, rest, rest)
	}
	if strings.Count(rest, ":") == 1 && !strings.Contains(rest, "-") {
		return 0, fmt.Errorf("%q could be hours or minutes: write %s:00 or 0:%s", text, rest, rest)
	}
	if days, hms, dashed := strings.Cut(rest, "-"); strings.Count(rest, ":") == 2 {
		if !dashed {
			days, hms = "0", rest
		}
		rest = days + "d" + strings.Replace(strings.Replace(hms, ":", "h", 1), ":", "m", 1) + "s"
	}
	rest = strings.Replace(rest, "min", "m", 1)
	total, found := Time(0), false
	for _, unit := range units {
		digits, after, ok := strings.Cut(rest, unit.letter)
		n, err := strconv.ParseUint(digits, 10, 40)
		if ok && err == nil {
			total, rest, found = total+Time(n)*unit.span, after, true
		}
	}
	switch {
	case !found || rest != "":
		return 0, fmt.Errorf("%q is not a time: write it like 90s, 1h30m, 2d or 1:30:00", text)
	case total > Max:
		return 0, fmt.Errorf("%q is over the limit of %d years", text, Max/Year)
	}
	return total, nil
}

// OrNull is a time in seconds for JSON, where Never is null.
func OrNull(t Time) *int64 {
	if t >= Never {
		return nil
	}
	return new(int64(t))
}

// String writes a span in the form that Parse reads, such as 1h30m.
func (t Time) String() string {
	if t < 0 {
		return "-" + (-t).String()
	}
	return t.spell(false)
}

// Words writes a span for a sentence, such as "1 h 30 min".
func (t Time) Words() string { return t.spell(true) }

func (t Time) spell(inWords bool) string {
	if t >= Never {
		return "unlimited"
	}
	text := make([]byte, 0, 32)
	for _, unit := range units {
		if t < unit.span && (unit.span != Second || len(text) > 0) {
			continue
		}
		text, t = strconv.AppendInt(text, int64(t/unit.span), 10), t%unit.span
		if inWords {
			text = append(append(append(text, ' '), unit.word...), ' ')
		} else {
			text = append(text, unit.letter...)
		}
	}
	return strings.TrimSuffix(string(text), " ")
}

// Digits writes a span as squeue does: 4:05, 1:30:00, 2-00:00:00 or UNLIMITED.
func (t Time) Digits() string {
	days, h, m, s := t/Day, t%Day/Hour, t%Hour/Minute, t%Minute
	switch {
	case t >= Never:
		return "UNLIMITED"
	case days > 0:
		return fmt.Sprintf("%d-%02d:%02d:%02d", days, h, m, s)
	case h > 0:
		return fmt.Sprintf("%d:%02d:%02d", h, m, s)
	}
	return fmt.Sprintf("%d:%02d", m, s)
}

// HMS writes a span as hours, minutes and seconds, which Slurm, Torque and people all read alike.
func (t Time) HMS() string { return fmt.Sprintf("%d:%02d:%02d", t/Hour, t%Hour/Minute, t%Minute) }

// Calendar is the wall clock at time 0, as Unix time. It knows no zones and no summer time.
type Calendar int64

// Date is the wall clock at t.
func (c Calendar) Date(t Time) time.Time { return time.Unix(int64(c)+int64(t), 0).UTC() }

// At is the moment at which the wall clock shows date.
func (c Calendar) At(date time.Time) Time { return Time(date.Unix() - int64(c)) }

// Floor rounds t down to a multiple of step on the wall clock.
func (c Calendar) Floor(t, step Time) Time { return t - ((t+Time(c))%step+step)%step }

// Ceil rounds t up to a multiple of step on the wall clock.
func (c Calendar) Ceil(t, step Time) Time { return c.Floor(t+step-1, step) }

// Say writes t for a reader at now: 09:15 or 09:15:30, with the day if that is not today.
func (c Calendar) Say(t, now Time) string {
	date, today := c.Date(t), c.Date(now)
	layout := "15:04"
	if date.Second() != 0 {
		layout += ":05"
	}
	switch {
	case c.Floor(t, Day) == c.Floor(now, Day):
	case max(t-now, now-t) < 6*Day:
		layout = "Mon " + layout
	case date.Year() == today.Year():
		layout = "2 Jan " + layout
	default:
		layout = "2 Jan 2006 " + layout
	}
	return date.Format(layout)
}
