package chat

import (
	"strings"

	"github.com/go-json-experiment/json"
)

type slackMessage struct {
	Text        string       `json:"text"` // for notifications, which show no blocks
	Mrkdwn      bool         `json:"mrkdwn"`
	Blocks      []slackBlock `json:"blocks"`
	UnfurlLinks bool         `json:"unfurl_links"`
}

type slackBlock struct {
	Type string     `json:"type"`
	Text *slackText `json:"text,omitzero"`
}

type slackText struct {
	Type     string `json:"type"`
	Text     string `json:"text"`
	Emoji    *bool  `json:"emoji,omitzero"`
	Verbatim bool   `json:"verbatim,omitzero"`
}

// slackEscape replaces the only three characters that Slack gives a meaning in every kind of text.
var slackEscape = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace

// Slack is the body for an incoming webhook. It has links and no buttons, since Slack wants each press of a
// button acknowledged.
func Slack(m Message) ([]byte, error) {
	var blocks []slackBlock
	if heading := m.heading(); heading != "" {
		blocks = append(blocks, slackPlain(heading), slackBlock{Type: "divider"})
	}

	for _, item := range m.Items {
		lines := []string{oneLine(item.Headline)}
		for _, line := range item.Lines {
			lines = append(lines, oneLine(line))
		}
		blocks = append(blocks, slackPlain(strings.Join(lines, "\n")), slackLink(item.Link))
	}
	if rest := m.rest(len(m.Items)); rest != (Link{}) {
		blocks = append(blocks, slackLink(rest))
	}

	plain := textStyle{escape: slackEscape, bold: unchanged, link: angleLink}
	return json.Marshal(slackMessage{Text: plain.write(m), Blocks: blocks})
}

func slackPlain(text string) slackBlock {
	return slackBlock{Type: "section", Text: &slackText{Type: "plain_text", Text: slackEscape(text), Emoji: new(false)}}
}

func slackLink(link Link) slackBlock {
	return slackBlock{Type: "section", Text: &slackText{Type: "mrkdwn", Text: angleLink(link), Verbatim: true}}
}
