package main

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/localpg"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func freeAddress(t *testing.T) (address string, port int) {
	port, err := localpg.FreePort()
	servertest.Must(t, err)
	return fmt.Sprint("127.0.0.1:", port), port
}

// authority is Pebble, a certificate authority for tests, with a name server that leads every domain to loopback.
type authority struct {
	directoryURL string
	ownCertFile  string         // which a program must trust to speak to it
	roots        *x509.CertPool // which a browser must trust to accept what it issues
}

// startAuthority issues certificates that last for seconds, so that a test sees one renewed.
func startAuthority(t *testing.T, httpsPort, httpPort int) authority {
	if _, err := exec.LookPath("pebble"); err != nil {
		storetest.SkipOrFail(t, "pebble is not installed")
	}
	folder := t.TempDir()
	write := func(name string, content []byte) string {
		path := filepath.Join(folder, name)
		servertest.Must(t, os.WriteFile(path, content, 0o600))
		return path
	}
	run := func(program string, args ...string) {
		command := exec.CommandContext(t.Context(), program, args...)
		command.Env = []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", "PEBBLE_AUTHZREUSE=100"}
		servertest.Must(t, command.Start())
		t.Cleanup(func() { _ = command.Wait() }) // the end of the test has killed it
	}

	// httptest lends its certificate for loopback, and a client that trusts it.
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	servertest.Must(t, err)
	certFile := write("cert.pem", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}))
	keyFile := write("key.pem", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))

	dns, _ := freeAddress(t)
	dnsManagement, _ := freeAddress(t)
	run("pebble-challtestsrv", "-dns01", dns, "-management", dnsManagement,
		"-http01=", "-https01=", "-tlsalpn01=", "-defaultIPv6=")

	acme, _ := freeAddress(t)
	management, _ := freeAddress(t)
	config := fmt.Sprintf(`{"pebble": {"listenAddress": %q, "managementListenAddress": %q,
		"certificate": %q, "privateKey": %q, "tlsPort": %d, "httpPort": %d, "certificateValidityPeriod": 10}}`,
		acme, management, certFile, keyFile, httpsPort, httpPort)
	run("pebble", "-config", write("pebble.json", []byte(config)), "-dnsserver", dns)

	roots := x509.NewCertPool()
	servertest.Eventually(t, "the authority gives its root", func() bool {
		response, err := lender.Client().Get("https://" + management + "/roots/0")
		if err != nil {
			return false
		}
		defer response.Body.Close()
		root, _ := io.ReadAll(response.Body)
		return roots.AppendCertsFromPEM(root)
	})
	return authority{directoryURL: "https://" + acme + "/dir", ownCertFile: certFile, roots: roots}
}

func TestServeWithADomainGetsAndRenewsItsCertificate(t *testing.T) {
	t.Parallel()
	const domain = "parity.hotel.example"
	secure, httpsPort := freeAddress(t)
	plain, httpPort := freeAddress(t)
	ca := startAuthority(t, httpsPort, httpPort)

	serve := startProgram(t, []string{"SSL_CERT_FILE=" + ca.ownCertFile}, "serve", "--offline",
		"--domain", domain, "--acme-url", ca.directoryURL, "--listen", secure, "--redirect-listen", plain)

	browser := &http.Client{Transport: &http.Transport{
		TLSClientConfig:   &tls.Config{RootCAs: ca.roots},
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			loopback := map[string]string{domain + ":443": secure, domain + ":80": plain}
			return new(net.Dialer).DialContext(ctx, network, loopback[address])
		},
	}}
	servertest.Eventually(t, "the server has a certificate", func() bool {
		return strings.Contains(serve.stderr.String(), "certificate ready")
	})

	serials := map[string]bool{}
	servertest.Eventually(t, "a visit by plain HTTP has met two valid certificates", func() bool {
		response, err := browser.Get("http://" + domain + "/healthz")
		if err != nil {
			return false // on a busy machine, the first may run out before the second is there
		}
		defer response.Body.Close()
		serials[response.TLS.PeerCertificates[0].SerialNumber.String()] = true
		return len(serials) == 2
	})

	if printed := serve.stdout.String(); !strings.Contains(printed, "https://"+domain+"/setup?token=") {
		t.Errorf("the server printed %q", printed)
	}
}

func TestAFailureOfTheAuthorityIsNotBlamedOnTheDomain(t *testing.T) {
	t.Parallel()
	untrusted := httptest.NewTLSServer(nil)
	defer untrusted.Close()
	closed, _ := freeAddress(t)

	for acmeURL, hint := range map[string]string{untrusted.URL: "must trust", "https://" + closed: "able to reach"} {
		serve := startProgram(t, nil, "serve", "--offline", "--domain", "parity.hotel.example",
			"--acme-url", acmeURL, "--listen", "127.0.0.1:0", "--redirect-listen", "127.0.0.1:0")
		servertest.Eventually(t, "the log says "+hint, func() bool {
			return strings.Contains(serve.stderr.String(), hint)
		})
	}
}
