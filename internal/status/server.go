package status

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/store"
)

func (s *Service) publicAddress(host string) Item {
	public, err := url.Parse(s.PublicURL)
	if err != nil {
		return PublicAddress.is(Failing, "It is no URL. Start the server with --domain or --public-url.")
	}

	switch {
	case mail.Links(s.PublicURL).AreLocal():
		return PublicAddress.is(NotSetUp, "Links lead to "+s.PublicURL+
			", which works only on the server itself. Start it with --domain or --public-url.")
	case public.Scheme != "https":
		return PublicAddress.is(NotSetUp, s.PublicURL+
			" is not encrypted, so passwords travel in the clear. "+
			"Start the server with --domain, or behind a TLS proxy.")
	case !strings.EqualFold(public.Host, host):
		return PublicAddress.is(Unknown, "Links lead to "+s.PublicURL+", but this request came to "+host+
			". Check that the first is right, and that any proxy passes on Host.")
	default:
		return PublicAddress.is(Working, "Links lead to "+s.PublicURL+".")
	}
}

const mailTimeout = 5 * time.Second

func (s *Service) mail(ctx context.Context) Item {
	if s.Mailer == nil {
		return Mail.is(NotSetUp,
			"No digest, invitation or password reset can be sent. Start the server with --smtp-url and --mail-from.")
	}

	ctx, cancel := context.WithTimeout(ctx, mailTimeout)
	defer cancel()
	if err := s.Mailer.Check(ctx); err != nil {
		return Mail.is(Failing, "Connecting failed just now: "+mail.Explain(err))
	}
	return Mail.is(Working, "The mail server took a connection just now.")
}

// backupOverdueAfter allows for a day, and for the hourly look at whether one is due.
const backupOverdueAfter = 26 * time.Hour

func (s *Service) backup() Item {
	if s.Data.URL != "" {
		return Backup.is(Unknown, "StayParity does not back up PostgreSQL. Use pg_dump, and keep the secret key too.")
	}
	if s.Backups == nil {
		return Backup.is(NotSetUp, "Daily backups are turned off. Start the server without --keep-backups 0.")
	}

	latest, err := s.Backups.Latest()
	if err != nil {
		return Backup.is(Failing, "The backups' folder cannot be read.")
	}
	if latest == 0 {
		return Backup.is(Failing, "There is none yet. Unless the server has only just started, its log says why.")
	}

	made := "The last was made on " + latest.Time().UTC().Format("2 Jan 2006 at 15:04 MST") + "."
	if s.Now().Sub(latest) > backupOverdueAfter {
		return Backup.is(Failing, made+" The server's log says why there is no newer one.")
	}
	return Backup.is(Working, made+" Keep a copy on another machine too.")
}

const lowDiskBytes = 1 << 30

func (s *Service) disk() Item {
	folder, whose := s.Data.Folder, "the database's disk"
	if s.Data.URL != "" {
		folder, whose = os.TempDir(), "this node's disk; PostgreSQL's is not measured"
	}

	free, err := store.FreeBytes(folder)
	if err != nil {
		return Disk.is(Unknown, "The free space could not be measured.")
	}

	message := fmt.Sprintf("%s is free on %s.", humanize.IBytes(free), whose)
	if free < lowDiskBytes {
		return Disk.is(Failing, message+" Once it is full, no price can be stored.")
	}
	return Disk.is(Working, message)
}
