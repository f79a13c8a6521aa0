package server

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/url"
	"path/filepath"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
	"golang.org/x/sync/errgroup"
)

// HTTPS makes the server get and renew a certificate of its own.
type HTTPS struct {
	Domain        string
	DirectoryURL  string       // of the certificate authority, which speaks ACME
	PlainListener net.Listener // port 80, which sends visitors on to HTTPS
}

// serveHTTPS is serveHTTP with a certificate. The authority checks the domain on either listener.
func (s *Server) serveHTTPS(ctx context.Context, listener net.Listener, handler http.Handler) error {
	settings := s.Operations.HTTPS
	certificates := &autocert.Manager{
		Prompt:     autocert.AcceptTOS,
		HostPolicy: autocert.HostWhitelist(settings.Domain),
		Cache:      autocert.DirCache(filepath.Join(s.Data.Folder, "certificates")),
		Client:     &acme.Client{DirectoryURL: settings.DirectoryURL},
	}

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		return s.serveHTTP(ctx, tls.NewListener(listener, certificates.TLSConfig()), handler)
	})
	group.Go(func() error {
		return s.serveHTTP(ctx, settings.PlainListener, certificates.HTTPHandler(http.HandlerFunc(s.redirectToHTTPS)))
	})

	// It takes no context, and may wait minutes for the authority, so a stop does not wait for it.
	go s.getFirstCertificate(certificates)

	return group.Wait()
}

func (s *Server) redirectToHTTPS(w http.ResponseWriter, r *http.Request) {
	// A program that posts here has already sent its token in the clear, and must learn of it.
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		http.Error(w, "use "+s.PublicURL, http.StatusBadRequest)
		return
	}
	http.Redirect(w, r, s.PublicURL+r.URL.RequestURI(), http.StatusFound)
}

// getFirstCertificate does not wait for the first visitor, so that the operator reads of a failure at once.
// It also starts the renewals.
func (s *Server) getFirstCertificate(certificates *autocert.Manager) {
	domain := s.Operations.HTTPS.Domain
	asBrowsersAsk := &tls.ClientHelloInfo{
		ServerName:   domain,
		CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256},
	}

	certificate, err := certificates.GetCertificate(asBrowsersAsk)
	if err != nil {
		hint := certificateHint(err) + "; a visit tries again"
		s.Log.Error("no certificate", "domain", domain, "error", err, "hint", hint)
		return
	}
	s.Log.Info("certificate ready", "domain", domain, "expires", certificate.Leaf.NotAfter)
}

func certificateHint(err error) string {
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return "this machine must trust the certificate authority's own certificate, as through SSL_CERT_FILE"
	}
	if _, ok := errors.AsType[*url.Error](err); ok {
		return "this machine must be able to reach the certificate authority"
	}
	return "the domain must lead to this machine, with port 443 or 80 open"
}
