package value

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"whywait/core/internal/clock"
)

var timesOfDay = map[string]clock.Time{
	"midnight": 0, "elevenses": 11 * clock.Hour, "noon": 12 * clock.Hour, "fika": 15 * clock.Hour, "teatime": 16 * clock.Hour,
}

// Date reads a moment as --begin and StartTime take it: now+2hours, 16:00, tomorrow, 2026-01-05T12:00.
func Date(text string, calendar clock.Calendar, now clock.Time) (clock.Time, error) {
	lower, today := strings.ToLower(text), calendar.Floor(now, clock.Day)
	switch lower {
	case "now":
		return now, nil
	case "today":
		return today, nil
	case "tomorrow":
		return today + clock.Day, nil
	}
	if offset, ok := offsetFromNow(lower); ok {
		return now + offset, nil
	}
	if since, ok := timeOfDay(lower); ok {
		if today+since < now {
			since += clock.Day
		}
		return today + since, nil
	}
	for _, day := range []string{time.DateOnly, "01/02/06", "01.02.06", "010206"} {
		for _, hour := range []string{"T15:04:05", "T15:04", "-15:04:05", "-15:04", ""} {
			if date, err := time.Parse(day+hour, strings.ToUpper(text)); err == nil && calendar.At(date) <= clock.Max {
				return calendar.At(date), nil
			}
		}
	}
	return 0, fmt.Errorf("%q is not a date: write it like now+2hours, 16:00 or 2026-01-05T16:00:00", text)
}

func offsetFromNow(text string) (clock.Time, bool) {
	signed, ok := strings.CutPrefix(text, "now")
	digits := strings.TrimRight(signed, "abcdefghijklmnopqrstuvwxyz")
	n, err := strconv.ParseInt(digits, 10, 32)
	unit, known := map[string]clock.Time{
		"": clock.Second, "second": clock.Second, "minute": clock.Minute, "hour": clock.Hour, "day": clock.Day, "week": clock.Week,
	}[strings.TrimSuffix(signed[len(digits):], "s")]
	offset := clock.Time(n) * unit
	return offset, ok && known && err == nil && strings.ContainsAny(digits, "+-") && max(offset, -offset) <= clock.Max
}

func timeOfDay(text string) (clock.Time, bool) {
	if since, ok := timesOfDay[text]; ok {
		return since, true
	}
	for _, layout := range []string{"15:04", "15:04:05", "3:04pm", "3:04:05pm"} {
		if t, err := time.Parse(layout, strings.ReplaceAll(text, " ", "")); err == nil {
			return clock.Time(t.Hour()*3600 + t.Minute()*60 + t.Second()), true
		}
	}
	return 0, false
}
