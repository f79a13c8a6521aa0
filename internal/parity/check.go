package parity

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/prose"
)

// Limits on a check.
const (
	MaxCheckReadings = 100_000
	MaxCheckBytes    = 64 << 20

	// Every seller's offer is held against every direct one, so one round must stay small.
	MaxRoundReadings = 20_000
	// Every round looks at every channel of its stay.
	MaxStayChannels = 1000
)

// Check is readings handed in together, in the form that the API takes.
type Check struct {
	Readings []Reading `json:"readings" maxItems:"100000" nullable:"false"`
}

// DecodeCheck reads a check's JSON as it streams in. A fault names the reading's position and field.
// The readings have the right types but are not yet validated; ByStay does that.
func DecodeCheck(input io.Reader) ([]Reading, error) {
	var check struct {
		Readings readingList `json:"readings"`
	}
	if err := json.UnmarshalRead(input, &check, json.RejectUnknownMembers(true)); err != nil {
		return nil, fault.FromJSON(err)
	}

	if check.Readings == nil {
		return nil, fault.Field("readings", "is required")
	}
	return check.Readings, nil
}

// readingList stops at the limit instead of holding whatever the body brings.
type readingList []Reading

// postedReading tells "nights": 0, which is a mistake, from no nights at all, which means one.
type postedReading struct {
	Reading
	Nights *int `json:"nights"`
}

func (l *readingList) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	token, err := decoder.ReadToken()
	if err != nil {
		return err
	}
	if token.Kind() != '[' {
		return errors.New("must be a list")
	}

	*l = readingList{}
	var posted postedReading
	for decoder.PeekKind() != ']' {
		if len(*l) == MaxCheckReadings {
			return fault.New(fault.TooLarge,
				"a check may have at most %s readings; send whole stays in several checks",
				prose.Number(MaxCheckReadings))
		}

		posted = postedReading{}
		if err := json.UnmarshalDecode(decoder, &posted); err != nil {
			return err
		}
		posted.Stay.Nights = 1
		if posted.Nights != nil {
			if *posted.Nights == 0 {
				return fault.InItem("readings", len(*l), fault.Field("nights", "must be from 1 to %d", MaxNights))
			}
			posted.Stay.Nights = *posted.Nights
		}
		*l = append(*l, posted.Reading)
	}

	_, err = decoder.ReadToken()
	return err
}

// StayReadings is a check's readings of one stay, earliest first.
type StayReadings struct {
	Stay
	Readings []*Reading
}

// ByStay validates readings and groups them, in order of stay. The result points into readings.
func ByStay(readings []Reading) ([]StayReadings, error) {
	groups := map[Stay][]*Reading{}
	for i := range readings {
		reading := &readings[i]
		if err := reading.Validate(); err != nil {
			return nil, fault.InItem("readings", i, err)
		}

		stay := NewStay(reading.Date, reading.Nights, reading.Occupancy)
		groups[stay] = append(groups[stay], reading)
	}

	stays := make([]StayReadings, 0, len(groups))
	for _, stay := range slices.SortedFunc(maps.Keys(groups), Stay.Compare) {
		group := StayReadings{Stay: stay, Readings: inTimeOrder(groups[stay])}
		if err := group.checkSize(); err != nil {
			return nil, err
		}
		stays = append(stays, group)
	}
	return stays, nil
}

// inTimeOrder sorts one stay's readings, and drops exact repeats.
func inTimeOrder(readings []*Reading) []*Reading {
	slices.SortFunc(readings, func(a, b *Reading) int {
		if a.ReadAt != b.ReadAt {
			return cmp.Compare(a.ReadAt, b.ReadAt)
		}
		return a.compareInRound(b)
	})

	return slices.CompactFunc(readings, func(a, b *Reading) bool {
		return a.Channel == b.Channel && a.Source == b.Source && a.Price == b.Price && a.equals(b.Offer)
	})
}

func (s StayReadings) checkSize() error {
	for i := MaxRoundReadings; i < len(s.Readings); i++ {
		if s.Readings[i].ReadAt <= s.Readings[i-MaxRoundReadings].ReadAt.Add(roundLength) {
			return fault.New(fault.TooLarge,
				"the night of %s for %d has more than %s different readings within 10 minutes",
				s.Date, s.Occupancy, prose.Number(MaxRoundReadings))
		}
	}

	if len(s.Readings) <= MaxStayChannels {
		return nil
	}
	channels := map[Channel]bool{}
	for _, reading := range s.Readings {
		channels[reading.Channel] = true
	}
	if len(channels) > MaxStayChannels {
		return fault.New(fault.TooLarge,
			"the night of %s for %d has more than %s channels", s.Date, s.Occupancy, prose.Number(MaxStayChannels))
	}
	return nil
}
