package chat

import (
	"strings"
	"unicode/utf8"
)

// maxText is the length in characters that Slack advises, and that Google Chat shows whole.
const maxText = 4000

// roomForRest is kept free for the link to the items that are left out.
const roomForRest = 300

// textStyle is how a service that takes one text spells its parts.
type textStyle struct {
	escape func(string) string
	bold   func(escaped string) string
	link   func(Link) string
}

// angleLink is a link as Slack and Google Chat spell it.
func angleLink(link Link) string { return "<" + link.URL + "|" + link.Label + ">" }

// write shows as many items as fit, and at least one.
func (s textStyle) write(m Message) string {
	var paragraphs []string
	if heading := m.heading(); heading != "" {
		paragraphs = append(paragraphs, s.bold(s.escape(heading)))
	}

	shown := 0
	for _, item := range m.Items {
		paragraph := s.paragraph(item)
		length := utf8.RuneCountInString(strings.Join(paragraphs, "\n\n") + paragraph)
		if shown > 0 && length > maxText-roomForRest {
			break
		}
		paragraphs = append(paragraphs, paragraph)
		shown++
	}

	if rest := m.rest(shown); rest != (Link{}) {
		paragraphs = append(paragraphs, s.link(rest))
	}
	return strings.Join(paragraphs, "\n\n")
}

func (s textStyle) paragraph(item Item) string {
	lines := []string{s.bold(s.escape(oneLine(item.Headline)))}
	for _, line := range item.Lines {
		lines = append(lines, s.escape(oneLine(line)))
	}
	return strings.Join(append(lines, s.link(item.Link)), "\n")
}

func unchanged(text string) string { return text }
