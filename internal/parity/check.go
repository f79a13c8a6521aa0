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
)

// Limits on a check.
const (
	MaxCheckReadings = 100_000
	MaxCheckBytes    = 64 << 20
	// Every seller's offer is weighed against every direct one, so one round must stay small.
	MaxRoundReadings = 20_000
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
	err := json.UnmarshalRead(input, &check, json.RejectUnknownMembers(true))
	if err == nil && check.Readings == nil {
		return nil, fault.Field("readings", "is required")
	}
	return check.Readings, fault.FromJSON(err)
}

// readingList stops at the limit instead of holding whatever the body brings.
type readingList []Reading

func (l *readingList) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if token, err := decoder.ReadToken(); err != nil || token.Kind() != '[' {
		return cmp.Or(err, errors.New("must be a list"))
	}
	for *l = (readingList{}); decoder.PeekKind() != ']'; {
		if len(*l) == MaxCheckReadings {
			return fault.New(fault.TooLarge, "a check may have at most 100,000 readings; send whole stays in several checks")
		}
		*l = append(*l, Reading{})
		if err := json.UnmarshalDecode(decoder, &(*l)[len(*l)-1]); err != nil {
			return err
		}
	}
	_, err := decoder.ReadToken()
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
		groups[reading.Stay] = append(groups[reading.Stay], reading)
	}
	stays := make([]StayReadings, 0, len(groups))
	for _, stay := range slices.SortedFunc(maps.Keys(groups), Stay.Compare) {
		group := groups[stay]
		slices.SortFunc(group, func(a, b *Reading) int {
			if a.ReadAt != b.ReadAt {
				return cmp.Compare(a.ReadAt, b.ReadAt)
			}
			return a.compareInRound(b)
		})
		group = slices.CompactFunc(group, func(a, b *Reading) bool { return *a == *b })
		for i := MaxRoundReadings; i < len(group); i++ {
			if group[i].ReadAt <= group[i-MaxRoundReadings].ReadAt.Add(roundLength) {
				return nil, fault.New(fault.TooLarge, "the night of %s for %d has more than 20,000 different readings within 10 minutes", stay.Date, stay.Occupancy)
			}
		}
		stays = append(stays, StayReadings{stay, group})
	}
	return stays, nil
}
