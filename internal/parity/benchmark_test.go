package parity

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
)

// usualReading is one of a night's 20: four rooms at the hotel and at each of four sellers.
func usualReading(i int, traits ...trait) Reading {
	r := engine(
		money.Minor(20000+1000*(i%4)),
		append(traits, label(fmt.Sprint("Double Room ", i%4)), breakfast, free)...,
	)
	if seller := i / 4 % 5; seller > 0 {
		r.Channel, r.Source = Channel(fmt.Sprint("seller", seller)), SellerPage
		r.Price += money.Minor(i%7*300 - 300)
	}
	r.Date += chrono.Date(i / 20)
	return r
}

// inPairs alternates the hotel's readings with a seller's.
func inPairs(
	hotel,
	seller func(money.Minor, ...trait) Reading,
	traits func(pair int) (both, sellers trait),
) func(int) Reading {
	return func(i int) Reading {
		both, sellers := traits(i / 2)
		if i%2 == 0 {
			return hotel(20000, both)
		}
		return seller(18000, both, sellers)
	}
}

// Each shape's time for a reading should be much the same at both sizes.
func BenchmarkCheck(b *testing.B) {
	numbered := func(i int) trait { return by(Channel(fmt.Sprint("seller", i%(MaxStayChannels-1)))) }
	for _, shape := range []struct {
		name    string
		reading func(int) Reading
	}{
		{"usual", func(i int) Reading { return usualReading(i) }},
		{"crowns", func(i int) Reading { return usualReading(i, in("CZK")) }},
		{"rounds", inPairs(engine, page, func(i int) (trait, trait) { return later(15 * i), plain })},
		{"sellers", inPairs(hotelOnGoogle, google, func(i int) (trait, trait) { return plain, numbered(i) })},
		{"rooms", inPairs(engine, page, func(i int) (trait, trait) { return label(fmt.Sprint("Cabin ", i)), plain })},
		{
			"members",
			inPairs(engine, page, func(i int) (trait, trait) { return label(fmt.Sprint("Cabin ", i)), member }),
		},
		{"a page each round", inPairs(engine, page, func(i int) (trait, trait) { return later(15 * i), numbered(i) })},
		{
			"a listing each round",
			inPairs(hotelOnGoogle, google, func(i int) (trait, trait) { return later(15 * i), numbered(i) }),
		},
	} {
		for _, size := range []int{2000, 20_000} {
			b.Run(fmt.Sprint(shape.name, "/", size), func(b *testing.B) {
				settings, readings := newHotel(b).run(rate("CZK", 0, "24.25")).settings, make([]Reading, size)
				for i := range readings {
					readings[i] = shape.reading(i)
				}
				for b.Loop() {
					rules := NewRules(settings)
					for _, stay := range must(ByStay(readings)) {
						state := &StayState{Stay: stay.Stay}
						rules.Apply(state, stay.Readings)
						rules.Standing(state)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/reading")
			})
		}
	}
}

func BenchmarkDecodeCheck(b *testing.B) {
	var check Check
	for i := range 20_000 {
		check.Readings = append(check.Readings, usualReading(i))
	}
	body := must(json.Marshal(check))
	for b.Loop() {
		must(DecodeCheck(bytes.NewReader(body)))
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(check.Readings)), "ns/reading")
}
