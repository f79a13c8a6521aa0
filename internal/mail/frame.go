package mail

import (
	_ "embed"
	"html/template"
)

//go:embed frame.html
var frame string

// Frame is a new set of templates that has the start and the end of every HTML mail.
func Frame() *template.Template { return template.Must(template.New("").Parse(frame)) }
