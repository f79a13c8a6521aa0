// Package docs holds the manual, which the server shows too.
package docs

import "embed"

// Manual is the pages for users, in Markdown, and their pictures.
//
//go:embed *.md images
var Manual embed.FS

// Webhooks is the page for developers who receive events.
//
//go:embed webhooks.md
var Webhooks string
