package matching

import (
	"slices"
	"testing"

	"github.com/stayparity/stayparity/internal/parity"
)

func TestARoomIsSuggestedOnlyWhereLittleSpeaksAgainstIt(t *testing.T) {
	for name, c := range map[string]struct {
		types, labels, want []string
	}{
		"a label with a few more words is the same room": {
			types:  []string{"Deluxe Double", "Suite"},
			labels: []string{"Deluxe Double, City View"},
			want:   []string{"Deluxe Double"},
		},
		"another category is another room": {
			types:  []string{"Deluxe Double"},
			labels: []string{"Superior Double"},
			want:   []string{""},
		},
		"a twin is not a double": {
			types:  []string{"Deluxe Double"},
			labels: []string{"Deluxe Twin"},
			want:   []string{""},
		},
		"a label without the view may be a lesser room": {
			types:  []string{"Double Sea View"},
			labels: []string{"Double"},
			want:   []string{""},
		},
		"two of a seller's rooms are not both the same type": {
			types:  []string{"Double"},
			labels: []string{"Small Double", "Large Double"},
			want:   []string{"", ""},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var types []parity.RoomType
			for _, name := range c.types {
				types = append(types, parity.RoomType{Name: name})
			}
			var rooms []UnmappedRoom
			for _, label := range c.labels {
				rooms = append(rooms, UnmappedRoom{Channel: "booking", RoomLabel: label})
			}

			suggestRooms(rooms, types, nil)

			var got []string
			for _, room := range rooms {
				got = append(got, room.Suggested())
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAHotelWithNoRoomTypesIsOfferedItsOwnRoomsAsTypes(t *testing.T) {
	rooms := []UnmappedRoom{
		{Channel: parity.Direct, RoomLabel: "Double"},
		{Channel: "booking", RoomLabel: "Classic Double"},
	}

	suggestRooms(rooms, nil, nil)

	for _, room := range rooms {
		if room.NewSuggestion != "Double" || room.Suggestion != "" {
			t.Errorf("the suggestion is %+v", room)
		}
	}
}

func TestARatePlanIsSuggestedByTheWordsOfItsID(t *testing.T) {
	plans := []parity.RatePlan{{Name: "Best rate", Board: parity.Breakfast, Cancellation: parity.FreeCancellation}}
	for id, want := range map[string]string{
		"FLEX-BB":           "Best rate",
		"NR_RO":             "Room only, non-refundable",
		"Flex no breakfast": "",
		"BB":                "",
		"7f3a91":            "",
	} {
		plan := UnmappedRatePlan{RatePlanRef: id}
		plan.suggest(plans)
		if plan.Suggested() != want {
			t.Errorf("%s: got %q, want %q", id, plan.Suggested(), want)
		}
	}
}
