package sheet

import (
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/layout"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

const (
	priceListHint       = "if these are the hotel's own prices, read the file as a price list"
	comparesCompetitors = "the sheet seems to compare competing hotels, " +
		"and parity needs one hotel's prices on its different channels"
)

// settleColumnNames decides whose the prices in the current block's columns are.
func (t *table) settleColumnNames() error {
	var names channelNames
	for _, p := range t.block.prices {
		if p.name != nil && !p.name.settled {
			p.name.likeSeller = t.looksLikeSeller(p.name.text, "")
			names = append(names, p.name)
		}
	}
	if len(names) == 0 {
		return nil
	}

	foundOwn, err := t.settleNames(names, t.hotel.Name)
	if err != nil {
		return err
	}
	if err := t.checkCompetitorFigures(names); err != nil {
		return err
	}
	sheetIsSellers := t.finder.Name(t.sheet.Name).Kind == vocab.KnownSeller && len(names) == 1
	if !foundOwn && !sheetIsSellers && !t.hasOnlySellers(names) {
		return t.noDirect(names)
	}

	for _, p := range t.block.prices {
		if p.isLeftOut() && p.name.describe().Role == vocab.Unknown {
			t.keepAsUnread(p.Column)
		}
	}
	return t.checkTwins(names)
}

// checkCompetitorFigures refuses a table that holds the hotel against "Compset median" and no seller.
func (t *table) checkCompetitorFigures(names channelNames) error {
	b := t.block
	if b.Shape != DatesDown || slices.ContainsFunc(names, (*channelName).isSeller) {
		return nil
	}

	for _, c := range b.Columns {
		if !c.Chosen && vocab.MentionsCompetitors(c.Heading) {
			return t.errorAt(b.Header, c.Index, "no column is a seller's: %s", comparesCompetitors).
				aboutCompetitors().settledBy(OptionColumns, roleChoice(c.Index, vocab.Ignore))
		}
	}
	return nil
}

// keepAsUnread treats a column that was left out, and has had its note, as not understood: it may not hold prices
// at all, but a hotel's code or a package's number.
func (t *table) keepAsUnread(c *layout.Column) {
	t.block.unknown = append(t.block.unknown, c)
	t.unread[unreadHeading(c)] = t.unreadColumnOf(c)
}

// checkTwins refuses two columns that claim the same prices, since one may hold differences or older prices.
func (t *table) checkTwins(names channelNames) error {
	type offer struct {
		heading string
		terms   vocab.Terms
	}
	seen := map[offer]*channelName{}

	for _, n := range names {
		if n.channel == "" || n.chosen != "" {
			continue
		}
		key := offer{heading: strings.TrimSuffix(vocab.Key(n.text), "com"), terms: n.terms}
		if n.channel == parity.Direct {
			key.heading = ""
		}

		twin := seen[key]
		switch {
		case twin == nil:
			seen[key] = n
		case n.channel == parity.Direct && vocab.Key(n.text) != vocab.Key(twin.text):
			return t.errorIn(n.cell, "both %s and %s could be the hotel's own prices", quote(twin.text), quote(n.text)).
				settledBy(OptionDirect, twin.text, n.text)
		default:
			ignore := func(n *channelName) string { return strings.TrimRight(n.cell, "0123456789") + "=ignore" }
			return t.errorIn(n.cell, "two columns are headed %s, and either may hold its prices", quote(n.text)).
				settledBy(OptionColumns, ignore(n), ignore(twin))
		}
	}
	return nil
}

// settleRowNames decides whose the prices are, now that all the names in the channel column are known.
func (t *table) settleRowNames() error {
	anyOwn := slices.ContainsFunc(t.block.prices, func(p *priceColumn) bool { return p.name != nil })

	for _, hotel := range t.rowNames.hotels {
		names := t.rowNames.ofHotel[hotel]
		foundOwn, err := t.settleNames(names, hotel.Name)
		for _, n := range names {
			label := n.describe()
			if len(t.summary.Channels) < maxChannelNames && !slices.Contains(t.summary.Channels, label) {
				t.summary.Channels = append(t.summary.Channels, label)
			}
		}
		if err != nil {
			return err
		}
		anyOwn = anyOwn || foundOwn
	}

	for _, hotel := range t.rowNames.hotels {
		if names := t.rowNames.ofHotel[hotel]; !anyOwn && !t.hasOnlySellers(names) {
			return t.noDirect(names)
		}
	}
	return nil
}

// hasOnlySellers reports a table in which nothing could be the hotel's own prices. They may be in another file, or
// in its price list.
func (t *table) hasOnlySellers(names channelNames) bool {
	couldBeOwn := func(n *channelName) bool { return !n.is(vocab.KnownSeller) || t.finder.Unexplained(n.Rest) != "" }
	hasStrayAmounts := slices.ContainsFunc(t.block.unknown, (*layout.Column).IsNumeric)

	channels := names.withoutFigures()
	return len(channels) > 0 && !slices.ContainsFunc(channels, couldBeOwn) && !hasStrayAmounts
}

// settleNames takes each of one hotel's names for the hotel, for a seller, or for neither. A name that does not
// look like a seller's may be a competitor's, so its prices are left out until the user says otherwise.
func (t *table) settleNames(names channelNames, hotelName string) (foundOwn bool, err error) {
	own := t.ownAmong(names, hotelName)
	for _, n := range own {
		n.channel = parity.Direct
	}

	var sellers, strangers channelNames
	for _, n := range names {
		n.settled = true
		switch {
		case n.channel != "" || n.chosen == vocab.Ignore || n.is(vocab.OwnChannel):
		case n.isSeller() && (n.Channel == "" || n.Channel == parity.Direct):
			return false, t.errorIn(n.cell, "%s is not a seller's name", quote(n.text))
		case n.isSeller():
			n.channel = n.Channel
			sellers = append(sellers, n)
		default:
			strangers = append(strangers, n)
		}
	}

	// In a list of several hotels, one of them may well have no seller.
	rivals := strangers.withoutFigures()
	if len(sellers) == 0 && len(rivals) > 0 && len(rivals)+len(own) > 1 && !t.rowNames.showSellers() {
		return false, t.noSeller(rivals, len(own) > 0)
	}

	for _, n := range sellers.where((*channelName).isPresumedSeller) {
		t.result.note("%s (%s) is no seller that we know, but looks like one. If it is a competitor, set it to ignore.",
			quote(n.text), Place(t.sheet.Name, n.cell))
	}
	for _, n := range strangers {
		if !n.is(vocab.Figure) || t.block.Shape == OfferPerRow {
			t.result.note("%s (%s) was left out: it is no seller that we know, and may be a competitor. "+
				"If it sells the hotel's rooms, set it to seller.", quote(n.text), Place(t.sheet.Name, n.cell))
		}
	}
	return len(own) > 0, nil
}

func (names *rowNames) showSellers() bool {
	for _, n := range names.byText {
		if n.isSeller() {
			return true
		}
	}
	return false
}

func (t *table) noSeller(rivals channelNames, foundOwn bool) *Error {
	if err := t.maybePriceList(rivals); err != nil && !foundOwn {
		return err
	}

	rival := rivals[len(rivals)-1] // the first is often the hotel itself
	return t.errorIn(rival.cell, "%s is no seller that we know: %s", quote(rival.text), comparesCompetitors).
		aboutCompetitors().settledBy(OptionColumns, rival.text+"="+string(vocab.Seller))
}

func (t *table) noDirect(names channelNames) *Error {
	if err := t.maybePriceList(names); err != nil {
		return err
	}

	texts := names.withoutFigures().texts()
	err := t.errorIn(names[0].cell, "it is unclear which prices are the hotel's own (direct) ones, among %s",
		quote(strings.Join(texts, ", ")))
	if !slices.ContainsFunc(names, func(n *channelName) bool { return n.is(vocab.KnownSeller) }) {
		err.otherSubject = true
	}
	return err.settledBy(OptionDirect, texts...)
}

// maybePriceList refuses a table whose names are those of rooms. It is nil for any other.
func (t *table) maybePriceList(names channelNames) *Error {
	isRoom := func(n *channelName) bool { return n.is(vocab.Unfamiliar) && vocab.TermsIn(n.text).Room != "" }
	at := slices.IndexFunc(names, isRoom)
	if at < 0 || slices.ContainsFunc(names, (*channelName).isSeller) {
		return nil
	}
	return t.errorIn(names[at].cell, "%s is a room, not a channel; %s", quote(names[at].text), priceListHint).
		aboutOtherSubject().settledBy(OptionDirectSource, parity.PriceList.String())
}
