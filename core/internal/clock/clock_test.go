package clock

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]Time{"0": 0, "90s": 90, "1h30m": 5400, "1 h 30 min": 5400, "2D": 2 * Day, "1:30:00": 5400, "1-12:00:00": 36 * Hour} {
		got, err := Parse(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
	for text, cause := range map[string]string{
		"90": "has no unit", "1:30": "could be hours or minutes", "": "not a time", "-5s": "not a time", "1.5h": "not a time",
		"30m1h": "not a time", "99999d": "over the limit of 100 years",
	} {
		_, err := Parse(text)
		assert.ErrorContains(t, err, cause, text)
	}
}

func TestWriting(t *testing.T) {
	span := Day + 2*Hour + 5
	assert.Equal(t, []string{"1d2h5s", "1 d 2 h 5 s", "1-02:00:05", "0s", "4:05"}, []string{span.String(), span.Words(), span.Digits(), Time(0).String(), Time(245).Digits()})
}

func TestRoundingIsByTheWallClock(t *testing.T) {
	c := Calendar(time.Date(2026, time.January, 5, 9, 0, 10, 0, time.UTC).Unix())
	assert.Equal(t, []Time{-10, 50, 50, 110}, []Time{c.Floor(49, Minute), c.Floor(50, Minute), c.Ceil(50, Minute), c.Ceil(51, Minute)})
	assert.Equal(t, []string{"09:01", "Tue 09:00:10", "5 Jan 2027 09:00:10"}, []string{c.Say(50, 0), c.Say(Day, 0), c.Say(Year, 0)})
}

func FuzzParse(f *testing.F) {
	f.Add("1d2h3m4s")
	f.Add("1-12:00:00")
	f.Fuzz(func(t *testing.T, text string) {
		if span, err := Parse(text); err == nil {
			again, err := Parse(span.String())
			require.NoError(t, err)
			require.Equal(t, span, again)
		}
	})
}
