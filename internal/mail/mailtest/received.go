package mailtest

import (
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/mail"
	"strings"
)

// Received is a message, decoded, and how it came.
type Received struct {
	To      string
	Subject string
	Text    string
	HTML    string
	Header  mail.Header

	Greeting  string // the name in EHLO
	SignIn    string // the mechanism; empty if there was none
	Encrypted bool
}

func decode(data io.Reader) (Received, error) {
	message, err := mail.ReadMessage(data)
	if err != nil {
		return Received{}, err
	}
	subject, err := new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject"))
	if err != nil {
		return Received{}, err
	}
	_, parameters, err := mime.ParseMediaType(message.Header.Get("Content-Type"))
	if err != nil {
		return Received{}, err
	}

	received := Received{Subject: subject, Header: message.Header}
	if parameters["boundary"] == "" {
		received.Text, err = readText(quotedprintable.NewReader(message.Body))
		return received, err
	}

	parts := multipart.NewReader(message.Body, parameters["boundary"])
	if received.Text, err = readPart(parts); err != nil {
		return Received{}, err
	}
	received.HTML, err = readPart(parts)
	return received, err
}

func readPart(parts *multipart.Reader) (string, error) {
	part, err := parts.NextPart()
	if err != nil {
		return "", err
	}
	return readText(part)
}

func readText(body io.Reader) (string, error) {
	text, err := io.ReadAll(body)
	return strings.ReplaceAll(string(text), "\r\n", "\n"), err
}
