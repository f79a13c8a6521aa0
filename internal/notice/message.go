package notice

import (
	"fmt"
	"strings"

	"github.com/stayparity/stayparity/internal/mail"
)

// maxListed bounds both the troubles of one mail and the details of each.
const maxListed = 10

const footer = "You get this mail as an administrator of a StayParity account. There will be no\n" +
	"reminder: you will hear of this again only if it recovers and then fails anew.\n"

// write takes at least one trouble.
func write(to string, troubles []Trouble) mail.Message {
	byKey := map[string][]Trouble{}
	for _, trouble := range troubles {
		byKey[trouble.Key] = append(byKey[trouble.Key], trouble)
	}
	keys := keysOf(troubles)

	var text strings.Builder
	for _, key := range keys[:min(len(keys), maxListed)] {
		writeAlike(&text, byKey[key])
	}
	if len(keys) > maxListed {
		fmt.Fprintf(&text, "And %d more, which the portal shows.\n\n", len(keys)-maxListed)
	}
	text.WriteString(footer)

	subject := "StayParity: " + troubles[0].Title
	if len(keys) > 1 {
		subject += fmt.Sprintf(" (and %d more)", len(keys)-1)
	}
	return mail.Message{To: to, Subject: subject, Text: text.String()}
}

// writeAlike writes the troubles that share a key, under their one title.
func writeAlike(text *strings.Builder, alike []Trouble) {
	fmt.Fprintf(text, "%s\n\n", alike[0].Title)

	for _, trouble := range alike[:min(len(alike), maxListed)] {
		fmt.Fprintf(text, "- %s\n  %s\n", trouble.Detail, trouble.Link)
	}
	if len(alike) > maxListed {
		fmt.Fprintf(text, "- and %d more\n", len(alike)-maxListed)
	}
	text.WriteString("\n")
}
