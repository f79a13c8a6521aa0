package account

import (
	"net/mail"
	"strings"

	"github.com/stayparity/stayparity/internal/base/fault"
)

const maxEmailBytes = 254

// ParseEmail accepts one bare address, and makes it lower case so that it is found however it is typed.
func ParseEmail(text string) (string, error) {
	text = strings.ToLower(strings.TrimSpace(text))

	parsed, err := mail.ParseAddress(text)
	if err != nil || parsed.Address != text || len(text) > maxEmailBytes {
		return "", fault.Field("email", "%.100q is not an e-mail address", text)
	}
	return text, nil
}
