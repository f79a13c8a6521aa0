package sheet

import (
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// party is a heading or a label that has prices: the hotel, a seller, a competitor or something else.
type party struct {
	text     string
	cell     string
	name     vocab.Name
	terms    vocab.Terms
	chosen   vocab.Role // by the user
	likeness likeness   // of an unfamiliar one
	inRows   bool

	channel parity.Channel // once settled; empty if its prices are left out
}

func (p *party) describe() Label {
	label := Label{Text: strings.Clone(p.text), Role: vocab.Seller, Channel: p.channel}
	switch p.channel {
	case "":
		label.Role = vocab.Ignore
	case parity.Direct:
		label.Role = vocab.Direct
	}
	return label
}

func (p *party) is(kinds ...vocab.Kind) bool {
	return p.chosen == "" && slices.Contains(kinds, p.name.Kind)
}

func matching(parties []*party, test func(*party) bool) []*party {
	return slices.DeleteFunc(slices.Clone(parties), func(p *party) bool { return !test(p) })
}

func offering(parties []*party) []*party {
	return matching(parties, func(p *party) bool { return !p.is(vocab.Figure) })
}

func textsOf(parties []*party) (texts []string) {
	for _, p := range parties[:min(len(parties), 20)] {
		texts = append(texts, strings.Clone(p.text))
	}
	return texts
}

// settleParties decides which of one hotel's parties is the hotel and which are sellers, and reports
// whether the hotel is among them.
func (t *table) settleParties(parties []*party, hotelName string) (bool, error) {
	sellers := matching(parties, func(p *party) bool { return p.chosen == vocab.Seller || p.is(vocab.KnownSeller, vocab.Domain) })
	own := t.ownAmong(parties, hotelName, len(sellers) > 0)
	for i, p := range own {
		if twin := slices.IndexFunc(own[:i], func(q *party) bool { return q.terms == p.terms }); twin >= 0 && !p.inRows && p.chosen == "" {
			return false, t.problem(p.cell, "both %s and %s could be the hotel's own prices", quote(own[twin].text), quote(p.text)).settledBy(OptionDirect, textsOf(own)...)
		}
		p.channel = parity.Direct
	}
	var strangers []*party
	for _, p := range parties {
		headed := p.inRows && t.channelsHeaded
		listed := headed && p.likeness != unlike || len(sellers) > 0 && p.likeness == inParity
		switch {
		case p.channel != "" || p.chosen == vocab.Ignore || p.is(vocab.OwnChannel):
		case p.chosen == vocab.Seller || p.is(vocab.KnownSeller, vocab.Domain) || p.is(vocab.Unfamiliar) && listed:
			if p.channel = p.name.Channel; p.channel == "" || p.channel == parity.Direct {
				return false, t.problem(p.cell, "%s is not a seller's name", quote(p.text))
			}
			if p.is(vocab.Unfamiliar) && !headed {
				t.result.note("%s (%s) was taken for a seller: it often has the same price as a channel that we know.", quote(p.text), Place(t.sheet.Name, p.cell))
			}
		default:
			strangers = append(strangers, p)
		}
	}
	hasSeller := slices.ContainsFunc(parties, func(p *party) bool { return p.channel != "" && p.channel != parity.Direct })
	rivals := offering(strangers)
	if !hasSeller && len(rivals) > 0 && len(rivals)+len(own) > 1 {
		rival := rivals[len(rivals)-1] // the first is often the hotel itself
		problem := t.problem(rival.cell, "%s is no seller that we know: the sheet seems to compare competing hotels, and parity needs one hotel's prices on its different channels", quote(rival.text))
		problem.otherSubject = true
		return false, problem.settledBy(OptionColumns, rival.text+"="+string(vocab.Seller))
	}
	for _, p := range strangers {
		if !p.is(vocab.Figure) || t.shape == OfferPerRow {
			t.result.note("%s (%s) was left out: it is no channel that we know.", quote(p.text), Place(t.sheet.Name, p.cell))
		}
	}
	return len(own) > 0, nil
}

// ownAmong goes from the surest sign of the hotel's own prices to the least sure.
func (t *table) ownAmong(parties []*party, hotelName string, sellersKnown bool) []*party {
	for _, test := range []func(*party) bool{
		func(p *party) bool { return p.chosen == vocab.Direct },
		func(p *party) bool {
			return p.is(vocab.OwnChannel) || p.inRows && p.is(vocab.Lodging) && bearsName(p, hotelName)
		},
		func(p *party) bool { return p.is(vocab.ProbablyOwn) },
	} {
		if own := matching(parties, test); len(own) > 0 {
			return own
		}
	}
	others := matching(parties, func(p *party) bool { return p.is(vocab.Unfamiliar, vocab.Lodging, vocab.Domain) })
	for _, name := range []string{t.Hotel, hotelName, t.title.hotel, t.title.text, t.sheet.Name, t.cover.hotel, t.fileName, t.known.Hotel} {
		if named := matching(others, func(p *party) bool { return bearsName(p, name) }); len(named) == 1 {
			return named
		}
	}
	likely := matching(others, func(p *party) bool { return p.is(vocab.Lodging) || p.is(vocab.Domain) && isHotelDomain(p.text) })
	if len(likely) == 0 && len(others) == 1 && others[0] == offering(parties)[0] && others[0].is(vocab.Unfamiliar) && t.shape != OfferPerRow {
		likely = others
	}
	if len(likely) != 1 || !sellersKnown {
		return nil
	}
	t.result.note("%s (%s) was taken for the hotel's own prices.", quote(likely[0].text), Place(t.sheet.Name, likely[0].cell))
	return likely
}

// isHotelDomain tells hotel-aurora.example from cheaphotels.example.
func isHotelDomain(text string) bool {
	key := vocab.Key(text)
	return strings.Contains(key, "hotel") && !strings.Contains(key, "hotels") && !strings.Contains(key, "hoteles")
}

// bearsName reports a party that has the telling words of a name, or whose own are all in it.
func bearsName(p *party, name string) bool {
	own := strings.ReplaceAll(strings.Join(vocab.TellingWords(string(p.name.Channel)), ""), "hotel", "")
	other := strings.Join(vocab.TellingWords(name), "")
	return len(own) >= 3 && len(other) >= 3 && (strings.Contains(other, own) || p.name.Kind != vocab.Domain && strings.Contains(own, other))
}

func (t *table) noDirect(parties []*party) *Error {
	problem := t.problem(parties[0].cell, "it is unclear which prices are the hotel's own (direct) ones, among %s", quote(strings.Join(textsOf(offering(parties)), ", ")))
	problem.otherSubject = !slices.ContainsFunc(parties, func(p *party) bool { return p.is(vocab.KnownSeller) })
	return problem.settledBy(OptionDirect, textsOf(offering(parties))...)
}
