package chat

import (
	_ "embed"
	"fmt"
	"html/template"
	"strings"

	"github.com/stayparity/stayparity/internal/mail"
)

var (
	//go:embed email.html
	emailSource   string
	emailTemplate = template.Must(mail.Frame().Parse(emailSource))
)

var plainStyle = textStyle{
	escape: unchanged,
	bold:   unchanged,
	link:   func(link Link) string { return link.Label + ": " + link.URL },
}

const emailFooter = "An administrator of your StayParity account has these alerts sent to you, and can stop them"

// Email is the two parts of an e-mail. settingsURL is where its destination is changed.
func Email(m Message, settingsURL string) (text, html string, err error) {
	page := struct {
		Message
		Heading      string
		Rest, Footer Link
	}{
		Message: m,
		Heading: m.heading(),
		Rest:    m.rest(len(m.Items)),
		Footer:  Link{Label: emailFooter, URL: settingsURL},
	}

	var rendered strings.Builder
	if err := emailTemplate.Execute(&rendered, page); err != nil {
		return "", "", fmt.Errorf("laying out an alert: %w", err)
	}
	return plainStyle.write(m) + "\n\n" + plainStyle.link(page.Footer) + "\n", rendered.String(), nil
}
