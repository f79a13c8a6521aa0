package chat

import (
	"strings"

	"github.com/go-json-experiment/json"
)

// Google Chat has no escape, so the characters of its markup give way to others that look like them.
var googleChatStyle = textStyle{
	escape: strings.NewReplacer("<", "‹", ">", "›", "*", "∗", "_", "＿", "~", "∼", "`", "ˋ").Replace,
	bold:   func(text string) string { return "*" + text + "*" },
	link:   angleLink,
}

// GoogleChat is the body for a space's incoming webhook.
func GoogleChat(m Message) ([]byte, error) {
	return json.Marshal(struct {
		Text string `json:"text"`
	}{Text: googleChatStyle.write(m)})
}
