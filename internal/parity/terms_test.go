package parity

import "testing"

func TestEachTermIsTheSameDifferentOrUnknown(t *testing.T) {
	plans := setting(func(s *Settings) {
		s.RatePlans = RatePlans{
			RatePlans: []RatePlan{{"Flex", Breakfast, FreeCancellation}},
			Mappings:  []RatePlanMapping{{"booking", "bb", "Flex"}},
		}
	})
	mappings := rooms(
		RoomMapping{"booking", "77", "", "Suite"},
		RoomMapping{"booking", "", "Grand Room", "Suite"},
		RoomMapping{"agoda", "88", "", "Suite"},
	)
	type traits = []trait
	const unknown, same, different = Unknown, Same, Different
	for name, c := range map[string]struct {
		direct, seller traits
		want           Terms
	}{
		"labels that match are one room": {
			direct: traits{label("Twin Room with Sea View")},
			seller: traits{label("twin - sea view")},
			want:   Terms{Room: same, Board: same, Cancellation: same},
		},
		"other labels leave the room unknown": {
			direct: traits{label("Twin")},
			seller: traits{label("Triple")},
			want:   Terms{Room: unknown, Board: same, Cancellation: same},
		},
		"no labels leave the room unknown": {
			direct: traits{label("")},
			seller: traits{label("")},
			want:   Terms{Room: unknown, Board: same, Cancellation: same},
		},
		"one room type leaves the room unknown": {
			seller: traits{label("Twin")},
			want:   Terms{Room: unknown, Board: same, Cancellation: same},
		},
		"two types are told apart by name": {
			seller: traits{label("The Suite")},
			want:   Terms{Room: different, Board: same, Cancellation: same},
		},
		"a mapped id beats the label": {
			seller: traits{roomRef("77")},
			want:   Terms{Room: different, Board: same, Cancellation: same},
		},
		"a mapped label gives the type": {
			direct: traits{suite},
			seller: traits{label("GRAND")},
			want:   Terms{Room: same, Board: same, Cancellation: same},
		},
		"another channel's mapping does not count": {
			direct: traits{suite},
			seller: traits{label(""), roomRef("88")},
			want:   Terms{Room: unknown, Board: same, Cancellation: same},
		},
		"terms that are known and equal are the same": {
			direct: traits{breakfast, firm, plan("x")},
			seller: traits{breakfast, firm},
			want:   Terms{Room: same, Board: same, Cancellation: same},
		},
		"terms that are known and unequal are different": {
			direct: traits{breakfast, free},
			seller: traits{roomOnly, firm},
			want:   Terms{Room: same, Board: different, Cancellation: different},
		},
		"a term that one side states is unknown": {
			direct: traits{breakfast},
			seller: traits{free},
			want:   Terms{Room: same, Board: unknown, Cancellation: unknown},
		},
		"the hotel's unmapped plan leaves terms unknown": {
			direct: traits{plan("bb")},
			want:   Terms{Room: same, Board: unknown, Cancellation: unknown},
		},
		"a seller's unmapped plan leaves terms unknown": {
			seller: traits{plan("x")},
			want:   Terms{Room: same, Board: unknown, Cancellation: unknown},
		},
		"a mapped plan gives the terms": {
			direct: traits{breakfast, free},
			seller: traits{plan("bb")},
			want:   Terms{Room: same, Board: same, Cancellation: same},
		},
		"a stated term beats a mapped one": {
			direct: traits{breakfast, free},
			seller: traits{plan("bb"), roomOnly, firm},
			want:   Terms{Room: same, Board: different, Cancellation: different},
		},
		"a deadline two days earlier is the same": {
			direct: traits{freeUntil(1)},
			seller: traits{freeUntil(3)},
			want:   Terms{Room: same, Board: same, Cancellation: same},
		},
		"a deadline three days earlier is different": {
			direct: traits{freeUntil(1)},
			seller: traits{freeUntil(4)},
			want:   Terms{Room: same, Board: same, Cancellation: different},
		},
		"a later deadline is the same": {
			direct: traits{freeUntil(9)},
			seller: traits{freeUntil(1)},
			want:   Terms{Room: same, Board: same, Cancellation: same},
		},
		"the hotel's deadline alone changes nothing": {
			direct: traits{freeUntil(1)},
			seller: traits{free},
			want:   Terms{Room: same, Board: same, Cancellation: same},
		},
		"the seller's deadline alone changes nothing": {
			direct: traits{free},
			seller: traits{freeUntil(9)},
			want:   Terms{Room: same, Board: same, Cancellation: same},
		},
	} {
		rules := NewRules(newHotel(t).run(plans, mappings).settings)
		quote := func(r Reading) *Quote {
			mapped := rules.RatePlan(r.Channel, &r.Offer)
			return &Quote{
				Offer:              r.Offer,
				Room:               rules.RoomType(r.Channel, &r.Offer),
				MappedBoard:        mapped.Board,
				MappedCancellation: mapped.Cancellation,
			}
		}
		expect(t, name, rules.TermsOf(quote(engine(1, c.direct...)), quote(page(1, c.seller...))), c.want)
	}
}
