package digest

import (
	"embed"
	"fmt"
	htmltemplate "html/template"
	"strings"
	texttemplate "text/template"

	"github.com/stayparity/stayparity/internal/mail"
)

// The templates only lay a letter out. Its words are made in Go, so that both of a mail's parts say the same.
var (
	//go:embed templates
	templates embed.FS

	htmlTemplates = htmltemplate.Must(mail.Frame().ParseFS(templates, "templates/*.html"))
	textTemplates = texttemplate.Must(texttemplate.ParseFS(templates, "templates/*.txt"))
)

// frame is the head and the foot of any letter.
type frame struct {
	Subject  string
	Title    string
	Dateline string
	Summary  string
	Legend   []badge

	// Links. Unsubscribe is empty in a preview.
	Open        string
	Settings    string
	Unsubscribe string
}

// tone is a colour for text, and one to put behind it.
type tone struct{ Ink, Wash string }

var (
	red   = tone{Ink: "#b02a1e", Wash: "#fdecea"}
	amber = tone{Ink: "#855200", Wash: "#fff3dc"}
	slate = tone{Ink: "#44525f", Wash: "#edf0f3"}
	green = tone{Ink: "#1a6b3a", Wash: "#e5f5eb"}
)

// tile is a large number under the letter's head.
type tile struct {
	tone
	Heading string
	Count   int
}

type badge struct {
	tone
	Label string
	Note  string // in the legend
}

// render lays a letter out with the pair of templates that have a name.
func render(name string, letter any, head frame) (mail.Message, error) {
	var html, text strings.Builder
	if err := htmlTemplates.ExecuteTemplate(&html, name+".html", letter); err != nil {
		return mail.Message{}, fmt.Errorf("laying out a %s: %w", name, err)
	}
	if err := textTemplates.ExecuteTemplate(&text, name+".txt", letter); err != nil {
		return mail.Message{}, fmt.Errorf("writing a %s as text: %w", name, err)
	}

	return mail.Message{
		Subject:     head.Subject,
		HTML:        html.String(),
		Text:        text.String(),
		Unsubscribe: head.Unsubscribe,
	}, nil
}
