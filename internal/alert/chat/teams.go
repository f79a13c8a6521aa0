package chat

import "github.com/go-json-experiment/json"

// maxTeamsBytes is a little under the size past which Teams accepts a card and then drops it unseen.
const maxTeamsBytes = 26_000

type teamsMessage struct {
	Type        string            `json:"type"`
	Attachments []teamsAttachment `json:"attachments"`
}

type teamsAttachment struct {
	ContentType string       `json:"contentType"`
	ContentURL  *string      `json:"contentUrl"` // always null, but it must be there
	Content     adaptiveCard `json:"content"`
}

type adaptiveCard struct {
	Type    string        `json:"type"`
	Schema  string        `json:"$schema"`
	Version string        `json:"version"`
	Body    []cardElement `json:"body"`
}

// cardElement is a RichTextBlock or an ActionSet.
type cardElement struct {
	Type      string       `json:"type"`
	Separator bool         `json:"separator,omitzero"`
	Spacing   string       `json:"spacing,omitzero"`
	Inlines   []textRun    `json:"inlines,omitzero"`
	Actions   []cardAction `json:"actions,omitzero"`
}

// textRun is shown as it is, while a TextBlock would be read as Markdown.
type textRun struct {
	Type   string `json:"type"`
	Text   string `json:"text"`
	Weight string `json:"weight,omitzero"`
	Size   string `json:"size,omitzero"`
}

type cardAction struct {
	Type  string `json:"type"`
	Title string `json:"title"`
	URL   string `json:"url"`
}

// Teams is the body for a Workflows webhook: one Adaptive Card, with as many items as fit.
func Teams(m Message) ([]byte, error) {
	for shown := len(m.Items); ; shown-- {
		attachment := teamsAttachment{ContentType: "application/vnd.microsoft.card.adaptive", Content: cardOf(m, shown)}
		body, err := json.Marshal(teamsMessage{Type: "message", Attachments: []teamsAttachment{attachment}})
		if err != nil || len(body) <= maxTeamsBytes || shown == 1 {
			return body, err
		}
	}
}

func cardOf(m Message, shown int) adaptiveCard {
	var body []cardElement
	if heading := m.heading(); heading != "" {
		body = append(body, richText(textRun{Text: heading, Weight: "Bolder", Size: "Large"}))
	}

	for _, item := range m.Items[:shown] {
		headline := richText(textRun{Text: oneLine(item.Headline), Weight: "Bolder", Size: "Medium"})
		headline.Separator, headline.Spacing = len(body) > 0, "Medium"
		body = append(body, headline)

		for _, line := range item.Lines {
			body = append(body, richText(textRun{Text: oneLine(line)}))
		}
		body = append(body, linkButton(item.Link))
	}
	if rest := m.rest(shown); rest != (Link{}) {
		body = append(body, linkButton(rest))
	}

	return adaptiveCard{
		Type:    "AdaptiveCard",
		Schema:  "http://adaptivecards.io/schemas/adaptive-card.json",
		Version: "1.2",
		Body:    body,
	}
}

func richText(run textRun) cardElement {
	run.Type = "TextRun"
	return cardElement{Type: "RichTextBlock", Spacing: "Small", Inlines: []textRun{run}}
}

func linkButton(link Link) cardElement {
	action := cardAction{Type: "Action.OpenUrl", Title: link.Label, URL: link.URL}
	return cardElement{Type: "ActionSet", Actions: []cardAction{action}}
}
