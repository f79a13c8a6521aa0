package cell

import (
	"regexp"
	"strings"
	"time"
)

// clock is a time of day.
type clock struct {
	sinceMidnight time.Duration
	zone          *time.Location // nil if the cell names none
}

var clockShape = regexp.MustCompile(`(?i)(\d{1,2})[:h](\d\d)(?::(\d\d)(?:[.,]\d+)?)?` +
	`(?:\s*([ap])\.?m\b\.?)?` +
	`(?:\s*(z|utc|gmt|cest|cet)\b)?` +
	`(?:\s*([-+]\d\d?):?(\d\d)?$)?`)

// The groups of clockShape.
const (
	hourGroup = iota + 1
	minuteGroup
	secondGroup
	halfOfDayGroup
	zoneNameGroup
	offsetHoursGroup
	offsetMinutesGroup
)

var zoneHours = map[string]int{"cet": 1, "cest": 2}

// IsClock reports a cell that is nothing but a time of day.
func IsClock(text string) bool {
	_, rest, ok := cutClock(text)
	return ok && text != "" && strings.TrimSpace(rest) == ""
}

// cutClock takes any time of day out of a text. It fails on one that does not exist.
func cutClock(text string) (c clock, rest string, ok bool) {
	colon := strings.IndexByte(text, ':')
	if colon < 0 && !strings.Contains(text, "h") {
		return clock{}, text, true
	}
	match := clockShape.FindStringSubmatch(text[max(0, colon-2):])
	if match == nil {
		return clock{}, text, true
	}

	hour, minute, second := numberOf(match[hourGroup]), numberOf(match[minuteGroup]), numberOf(match[secondGroup])
	switch strings.ToLower(match[halfOfDayGroup]) {
	case "a":
		hour %= 12
	case "p":
		hour = hour%12 + 12
	}

	c = clock{
		sinceMidnight: time.Duration(hour*3600+minute*60+second) * time.Second,
		zone:          zoneIn(match),
	}
	return c, strings.Replace(text, match[0], " ", 1), hour < 24 && minute < 60
}

func zoneIn(match []string) *time.Location {
	name, offset := strings.ToLower(match[zoneNameGroup]), match[offsetHoursGroup]
	if name == "" && offset == "" {
		return nil
	}

	hours, minutes := zoneHours[name]+numberOf(offset), numberOf(match[offsetMinutesGroup])
	if strings.HasPrefix(offset, "-") {
		minutes = -minutes
	}
	return time.FixedZone("", hours*3600+minutes*60)
}
