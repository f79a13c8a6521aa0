// Package internal holds no code. Its tests keep the packages below it to docs/architecture.md.
package internal
