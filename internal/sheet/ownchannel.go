package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// ownAmong goes from the surest sign of the hotel's own prices to the least sure.
func (t *table) ownAmong(names channelNames, hotelName string) channelNames {
	for _, isOwn := range []func(*channelName) bool{
		func(n *channelName) bool { return n.chosen == vocab.Direct },
		func(n *channelName) bool {
			return n.is(vocab.OwnChannel) || n.inRows && n.is(vocab.Lodging) && isSameName(n.text, hotelName)
		},
		func(n *channelName) bool { return n.is(vocab.ProbablyOwn) },
	} {
		if own := names.where(isOwn); len(own) > 0 {
			return own
		}
	}

	owner := cmp.Or(t.finder.KnownHotel(hotelName), t.defaults.Hotel, t.finder.KnownHotel(t.fileName))
	others := names.where(func(n *channelName) bool {
		known := t.finder.KnownHotel(n.text)
		isAnotherHotel := known != "" && owner != "" && known != owner
		return n.is(vocab.Unfamiliar, vocab.Lodging, vocab.Domain) && !isAnotherHotel
	})
	for _, name := range []string{
		t.options.Hotel, hotelName, t.title.Hotel, t.title.Text,
		t.sheet.Name, t.cover.Hotel, t.fileName, t.defaults.Hotel,
	} {
		if named := others.where(func(n *channelName) bool { return n.bears(name) }); len(named) == 1 {
			return named
		}
	}

	// Where nothing says what the hotel is called, the only hotel beside sellers is the one that they sell.
	hotels := others.where(func(n *channelName) bool { return !n.is(vocab.Unfamiliar) && !n.isSeller() })
	isNameless := owner == "" && t.title.Hotel == ""
	if len(hotels) != 1 || !isNameless || !slices.ContainsFunc(names, (*channelName).isSeller) {
		return nil
	}
	t.result.note("%s (%s) was taken for the hotel's own prices.",
		quote(hotels[0].text), Place(t.sheet.Name, hotels[0].cell))
	return hotels
}

// isNameOf reports a text that is only what the file, or else the user, calls the hotel.
func (t *table) isNameOf(hotel *Hotel, text string) bool {
	return isSameName(text, cmp.Or(hotel.Name, t.options.Hotel, t.defaults.Hotel))
}

// isSameName reports a text that is a hotel's name, apart from words such as "hotel".
func isSameName(text, hotel string) bool {
	telling := vocab.TellingWords(hotel)
	return len(telling) > 0 && slices.Equal(vocab.TellingWords(text), telling)
}

// bears reports a name whose telling words are all in a text, which may be a whole title.
func (n *channelName) bears(text string) bool {
	const shortest = 3 // letters

	own := strings.ReplaceAll(strings.Join(vocab.TellingWords(string(n.Channel)), ""), "hotel", "")
	other := strings.Join(vocab.TellingWords(text), "")
	if len(own) < shortest || len(other) < shortest {
		return false
	}
	return strings.Contains(other, own) || n.Kind != vocab.Domain && strings.Contains(own, other)
}
