package sheet

import (
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// channelName is a heading or a row's label that has prices: the hotel, a seller, a competitor or something else.
type channelName struct {
	vocab.Name
	text   string
	cell   string
	group  string // the heading above it
	terms  vocab.Terms
	chosen vocab.Role // by the user
	inRows bool

	likeSeller bool // by its words or its column's heading, though we do not know it

	settled bool
	channel parity.Channel // empty if its prices are left out
}

// is reports a name of one of the kinds that the user has said nothing about.
func (n *channelName) is(kinds ...vocab.Kind) bool {
	return n.chosen == "" && slices.Contains(kinds, n.Kind)
}

// isOwn reports a name that is the hotel's whatever other names turn up.
func (n *channelName) isOwn() bool {
	return n.channel == parity.Direct || n.chosen == vocab.Direct || n.is(vocab.OwnChannel)
}

func (n *channelName) isSeller() bool {
	return n.chosen == vocab.Seller || n.is(vocab.KnownSeller) || n.isPresumedSeller()
}

// isPresumedSeller reports a name that we do not know, and that looks more like a seller's than a hotel's.
func (n *channelName) isPresumedSeller() bool {
	return n.is(vocab.Domain) && !vocab.IsHotelDomain(n.text) || n.is(vocab.Unfamiliar) && n.likeSeller
}

func (n *channelName) describe() Label {
	label := Label{Text: strings.Clone(n.text), Channel: n.channel}
	switch {
	case n.channel == parity.Direct:
		label.Role = vocab.Direct
	case n.channel != "":
		label.Role = vocab.Seller
	case n.is(vocab.Unfamiliar, vocab.Lodging, vocab.Domain, vocab.ProbablyOwn):
		label.Role = vocab.Unknown
	default:
		label.Role = vocab.Ignore
	}
	return label
}

// channelNames is the names that one hotel's prices stand under.
type channelNames []*channelName

func (names channelNames) where(test func(*channelName) bool) channelNames {
	return slices.DeleteFunc(slices.Clone(names), func(n *channelName) bool { return !test(n) })
}

func (names channelNames) withoutFigures() channelNames {
	return names.where(func(n *channelName) bool { return !n.is(vocab.Figure) })
}

// texts is the first few.
func (names channelNames) texts() []string {
	const listed = 20

	var texts []string
	for _, n := range names[:min(len(names), listed)] {
		texts = append(texts, strings.Clone(n.text))
	}
	return texts
}

// rowNames is the names in a sheet's channel column.
type rowNames struct {
	hotels  []*Hotel
	ofHotel map[*Hotel]channelNames
	byText  map[hotelsText]*channelName
}

type hotelsText struct {
	hotel *Hotel
	text  string
}

func (t *table) nameInRow(hotel *Hotel, text string, row grid.Row) (*channelName, error) {
	if t.block.Exported {
		channel, err := parity.ParseChannel(text)
		if err != nil {
			return nil, t.errorAt(row, t.block.channelColumn, "%v", err)
		}
		return &channelName{chosen: vocab.Seller, settled: true, channel: channel}, nil
	}

	names := &t.rowNames
	if n := names.byText[hotelsText{hotel: hotel, text: text}]; n != nil {
		return n, nil
	}
	if len(names.byText) == maxOffers {
		return nil, errTooManyOffers
	}
	if names.byText == nil {
		names.byText, names.ofHotel = map[hotelsText]*channelName{}, map[*Hotel]channelNames{}
	}

	n := &channelName{
		Name:   t.finder.Name(text),
		text:   strings.Clone(text),
		cell:   row.Address(t.block.channelColumn),
		chosen: t.finder.ChosenRole(text),
		inRows: true,
	}
	n.terms = vocab.TermsIn(n.Rest)
	n.likeSeller = t.looksLikeSeller(text, t.block.Header.Text(t.block.channelColumn))

	if names.ofHotel[hotel] == nil {
		names.hotels = append(names.hotels, hotel)
	}
	names.ofHotel[hotel] = append(names.ofHotel[hotel], n)
	names.byText[hotelsText{hotel: hotel, text: n.text}] = n
	return n, nil
}

// looksLikeSeller is false for a name that has a known channel in it: "Expedia package" is no seller of its own.
func (t *table) looksLikeSeller(name, heading string) bool {
	_, hasChannel := vocab.ChannelIn(name)
	return !hasChannel && t.finder.KnownHotel(name) == "" && vocab.SuggestsSeller(name, heading)
}
