// Package chat lays out a message for people, as Slack, Teams, Google Chat and e-mail each want it.
// All of a message's words are text: names come from outside, and must never become markup or mentions.
package chat

import (
	"strings"

	"github.com/stayparity/stayparity/internal/base/prose"
)

// MaxItems is how many items are worth reading in one message. With maxLine, it keeps every layout within
// its service's limit of size.
const MaxItems = 8

// maxLine is the most characters in a headline or a line.
const maxLine = 350

// Message is news of one case or several.
type Message struct {
	Title    string // with one item, it may be that item's headline
	Items    []Item // at most MaxItems
	Total    int    // of the items, with those that there was no room for
	QueueURL string // where the rest can be read
}

// Item is news of one case.
type Item struct {
	Headline string
	Lines    []string
	Link     Link
}

// Link is a page of the portal. Its label is our own words.
type Link struct{ Label, URL string }

// heading is the title, unless the first item says the same.
func (m Message) heading() string {
	if m.Title == m.Items[0].Headline {
		return ""
	}
	return oneLine(m.Title)
}

// rest leads to what is left out when so many items are shown. It is zero if nothing is.
func (m Message) rest(shown int) Link {
	left := max(m.Total, len(m.Items)) - shown
	if left == 0 {
		return Link{}
	}
	return Link{Label: "And " + prose.Count(left, "more case") + " in StayParity", URL: m.QueueURL}
}

// oneLine keeps a name with line breaks from posing as more lines, and a long one from crowding out the rest.
func oneLine(text string) string {
	letters := []rune(strings.Join(strings.Fields(text), " "))
	if len(letters) > maxLine {
		return string(letters[:maxLine-1]) + "…"
	}
	return string(letters)
}
