package notice

import (
	"fmt"
	"strings"

	"github.com/stayparity/stayparity/internal/mail"
)

// maxListed bounds both the troubles of one mail and the details of each.
const maxListed = 10

func write(to string, keys []string, troubles byKey) mail.Message {
	var text strings.Builder
	for _, key := range keys[:min(len(keys), maxListed)] {
		alike := troubles[key]
		fmt.Fprintf(&text, "%s\n\n", alike[0].Title)
		for _, t := range alike[:min(len(alike), maxListed)] {
			fmt.Fprintf(&text, "- %s\n  %s\n", t.Detail, t.Link)
		}
		if len(alike) > maxListed {
			fmt.Fprintf(&text, "- and %d more\n", len(alike)-maxListed)
		}
		text.WriteString("\n")
	}
	if len(keys) > maxListed {
		fmt.Fprintf(&text, "And %d more, which the portal shows.\n\n", len(keys)-maxListed)
	}
	text.WriteString("You get this mail as an administrator of a StayParity account. There will be no\nreminder: you will hear of this again only if it recovers and then fails anew.\n")
	subject := "StayParity: " + troubles[keys[0]][0].Title
	if len(keys) > 1 {
		subject += fmt.Sprintf(" (and %d more)", len(keys)-1)
	}
	return mail.Message{To: to, Subject: subject, Text: text.String()}
}
