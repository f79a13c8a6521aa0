// Package docs holds the pages of the manual that the server shows too.
package docs

import _ "embed" // for the pages

// Webhooks is the manual for developers who receive events, in Markdown.
//
//go:embed webhooks.md
var Webhooks string
