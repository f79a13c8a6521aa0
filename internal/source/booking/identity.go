package booking

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/PuerkitoBio/goquery"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// CheckHotel refuses a page that says it is of another hotel. The hotel's address on Booking.com decides if both
// sides have one. Otherwise the page must bear one of the hotel's names. A page that tells neither passes.
func (p SavedPage) CheckHotel(linkedURL string, names ...string) error {
	if p.isOf(linkedURL, names) {
		return nil
	}

	shown := cmp.Or(p.HotelName, p.nameInURL())
	failure := source.Fail(source.HotelNotFound, "this is the page of %q, which is not this hotel", shown)
	return SavedPageProvider.CleanError(failure, nil)
}

func (p SavedPage) isOf(linkedURL string, names []string) bool {
	if linkedURL != "" && p.HotelURL != "" {
		return linkedURL == p.HotelURL
	}

	shown := cmp.Or(p.HotelName, p.nameInURL())
	if shown == "" {
		return true
	}
	return slices.ContainsFunc(names, func(name string) bool { return essence(name) == essence(shown) })
}

// nameInURL is "u lipy" for …/hotel/cz/u-lipy.en-gb.html.
func (p SavedPage) nameInURL() string {
	file := p.HotelURL[strings.LastIndex(p.HotelURL, "/")+1:]
	name, _, _ := strings.Cut(file, ".")
	return strings.ReplaceAll(name, "-", " ")
}

// fillerWords never tell two hotels apart. Words such as "beach" and "residence" do.
var fillerWords = []string{"hotel", "the", "and"}

// essence is a name without its accents, punctuation, spaces and filler words.
func essence(name string) string {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

	words := strings.FieldsFunc(parity.Fold(name), isSeparator)
	words = slices.DeleteFunc(words, func(word string) bool { return slices.Contains(fillerWords, word) })
	return strings.Join(words, "")
}

var (
	nameVariable = regexp.MustCompile(`b_hotel_name["']?\s*:\s*('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")`)

	// A title runs on: "Hotel Lípa, Prague (updated prices 2027)".
	endOfNameInTitle = regexp.MustCompile(`, | \(| [-–|] `)
)

// identify finds whose page it is, in the places that are about the page itself: its links lead to other hotels too.
func identify(body []byte) SavedPage {
	page := SavedPage{HotelName: unquoteScript(firstOf(nameVariable, body))}

	document, err := goquery.NewDocumentFromReader(bytes.NewReader(body))
	if err != nil {
		return page
	}

	address := cmp.Or(
		document.Find(`link[rel="canonical"]`).AttrOr("href", ""),
		document.Find(`meta[property="og:url"]`).AttrOr("content", ""),
	)
	page.HotelURL, _ = HotelURL(address) // empty for any other address

	title := cmp.Or(
		document.Find(`meta[property="og:title"]`).AttrOr("content", ""),
		document.Find("head title").First().Text(),
	)
	heading := document.Find(".pp-header__title").First().Text()
	name := cmp.Or(page.HotelName, strings.TrimSpace(heading), endOfNameInTitle.Split(title, 2)[0])

	page.HotelName = fmt.Sprintf("%.200s", strings.Join(strings.Fields(name), " "))
	return page
}

// unquoteScript reads a JavaScript string, with its quotes.
func unquoteScript(literal string) string {
	if literal == "" {
		return ""
	}

	text := strings.NewReplacer(`\'`, `'`, `\/`, `/`, `\"`, `\"`, `"`, `\"`).Replace(literal[1 : len(literal)-1])
	if unquoted, err := strconv.Unquote(`"` + text + `"`); err == nil {
		text = unquoted
	}
	return html.UnescapeString(text)
}
