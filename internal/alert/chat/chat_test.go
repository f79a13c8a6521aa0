package chat_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/alert/chat"
)

const markup = "Inn <!channel> <users/all> & *Spa* [x](https://evil.example)\nSecond line"

func messageOf(headline, line string, items, total int) chat.Message {
	message := chat.Message{Title: "Undercuts", Total: total, QueueURL: "https://parity.example/"}
	for range items {
		message.Items = append(message.Items, chat.Item{
			Headline: headline,
			Lines:    []string{line, line, line},
			Link:     chat.Link{Label: "Open the case", URL: "https://parity.example/cases/1"},
		})
	}
	return message
}

type textBody struct {
	Text   string `json:"text"`
	Blocks []struct {
		Text struct {
			Type string `json:"type"`
			Text string `json:"text"`
		} `json:"text"`
	} `json:"blocks"`
}

func layOut(t *testing.T, layout func(chat.Message) ([]byte, error), message chat.Message) (raw string, body textBody) {
	t.Helper()
	encoded, err := layout(message)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(encoded, &body); err != nil {
		t.Fatal(err)
	}
	return string(encoded), body
}

func TestSlackShowsNamesAsPlainText(t *testing.T) {
	raw, body := layOut(t, chat.Slack, messageOf(markup, "Prices", 1, 1))

	if !strings.Contains(body.Text, "Inn &lt;!channel&gt; &lt;users/all&gt; &amp; *Spa*") {
		t.Errorf("the text is %q", body.Text)
	}
	if strings.Contains(raw, "<!channel>") || !strings.Contains(raw, `"mrkdwn":false`) {
		t.Errorf("the body is %s", raw)
	}
	for _, block := range body.Blocks {
		if strings.Contains(block.Text.Text, "Inn") && block.Text.Type != "plain_text" {
			t.Errorf("a name stands in %+v", block)
		}
	}
}

func TestGoogleChatGetsNoMarkupFromAName(t *testing.T) {
	_, body := layOut(t, chat.GoogleChat, messageOf(markup, "Prices", 1, 1))

	if !strings.Contains(body.Text, "*Inn ‹!channel› ‹users/all› & ∗Spa∗ [x](https://evil.example) Second line*\n") {
		t.Errorf("the text is %q", body.Text)
	}
}

func TestTeamsGetsNoBlockThatIsReadAsMarkdown(t *testing.T) {
	raw, _ := layOut(t, chat.Teams, messageOf(markup, "Prices", 1, 1))

	for _, part := range []string{`"type":"message"`, `"contentUrl":null`, `"TextRun","text":"Inn `, "Action.OpenUrl"} {
		if !strings.Contains(raw, part) {
			t.Errorf("no %s in %s", part, raw)
		}
	}
	if strings.Contains(raw, `"TextBlock"`) {
		t.Errorf("the body is %s", raw)
	}
}

func TestTheLargestMessageFitsEachServiceAndCountsWhatIsLeftOut(t *testing.T) {
	for _, letter := range []string{"🏨", "&"} {
		long := strings.Repeat(letter, 1000)
		message := messageOf(long, "Prices", chat.MaxItems, 500)
		if letter == "🏨" {
			message = messageOf(long, long, chat.MaxItems, 500)
		}

		_, slack := layOut(t, chat.Slack, message)
		for _, block := range slack.Blocks {
			if utf8.RuneCountInString(block.Text.Text) > 3000 {
				t.Errorf("a section of Slack's has %d characters", utf8.RuneCountInString(block.Text.Text))
			}
		}
		_, google := layOut(t, chat.GoogleChat, message)
		for _, text := range []string{slack.Text, google.Text} {
			if utf8.RuneCountInString(text) > 4000 || !strings.Contains(text, "more cases") {
				t.Errorf("a text has %d characters, and ends in %q", utf8.RuneCountInString(text), text[len(text)-60:])
			}
		}

		if teams, _ := layOut(t, chat.Teams, message); len(teams) > 28_000 || !strings.Contains(teams, "more cases") {
			t.Errorf("the card has %d bytes", len(teams))
		}
	}
}
