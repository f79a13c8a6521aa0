package demo

import (
	"fmt"
	"io"
	"mime"
	"net"
	"net/mail"

	"github.com/emersion/go-smtp"
)

// mailbox is a mail server that prints a line for each message, and passes none on.
type mailbox struct{ out io.Writer }

func serveMailbox(listener net.Listener, out io.Writer) io.Closer {
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return mailbox{out}, nil }))
	go server.Serve(listener) //nolint:errcheck // it ends when it is closed
	return server
}

func (mailbox) Reset()                               {}
func (mailbox) Logout() error                        { return nil }
func (mailbox) Mail(string, *smtp.MailOptions) error { return nil }
func (mailbox) Rcpt(string, *smtp.RcptOptions) error { return nil }

func (m mailbox) Data(data io.Reader) error {
	message, err := mail.ReadMessage(data)
	if err != nil {
		return err
	}
	subject, err := new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject"))
	if err == nil {
		fmt.Fprintf(m.out, "e-mail to %s, caught here: %s\n", message.Header.Get("To"), subject)
	}
	return err
}
