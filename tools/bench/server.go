package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/tools/internal/rig"
)

const adminEmail = "admin@hotel.example"

var (
	ctx, killServers = context.WithCancel(context.Background())
	client           = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 200}}
)

// server is the program running on fresh data, with one account.
type server struct {
	rig.Installation
	*rig.Node
	token string
}

func (b *bench) start(r *receiver) *server {
	s := &server{Installation: rig.Installation{Binary: b.binary, Data: b.newData()}}
	s.token = must(s.NewAccount(ctx, adminEmail))
	s.Node = must(s.Serve(ctx, "--webhook-allow", r.url))
	r.trust(must(rig.Client{URL: s.URL, Token: s.token}.NewKey(ctx)))
	return s
}

func (b *bench) newData() store.Location {
	data := store.Location{Folder: must(os.MkdirTemp(b.folder, ""))}
	if b.postgres == nil {
		return data
	}

	conn := must(pgx.Connect(ctx, b.postgres.URL("postgres")))
	defer conn.Close(ctx)

	name := fmt.Sprint("run_", b.random.Uint32())
	must(conn.Exec(ctx, "CREATE DATABASE "+name))
	data.URL = b.postgres.URL(name)
	return data
}

func (s *server) stop() {
	check(s.Process.Signal(os.Interrupt))
	check(s.Wait())
}

// call takes its body ready encoded and leaves the reply undecoded, so that neither is timed.
func (s *server) call(method, path string, body []byte) []byte {
	request := must(http.NewRequest(method, s.URL+api.Prefix+path, bytes.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+s.token)
	return fetch(client, request)
}

// signIn sets the administrator's password. Its client follows no redirect, so a page is timed or the run ends.
func (s *server) signIn() *http.Client {
	browser := &http.Client{
		Jar:           must(cookiejar.New(nil)),
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	link := must(s.Run(ctx, "account", "reset-password", "--email", adminEmail, "--public-url", s.URL))

	response, err := browser.PostForm(strings.TrimSpace(link), url.Values{"password": {"a benchmark's password"}})
	check(err)
	response.Body.Close()
	return browser
}

func fetch(with *http.Client, request *http.Request) []byte {
	response, err := with.Do(request)
	check(err)
	defer response.Body.Close()

	reply := must(io.ReadAll(response.Body))
	if response.StatusCode/100 != 2 {
		panic(fmt.Sprintf("%s %s: %s: %.500s", request.Method, request.URL.Path, response.Status, reply))
	}
	return reply
}

// memoryMiB reads a field of Linux's process status, such as VmRSS, in MiB.
func memoryMiB(process *os.Process, field string) int {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", process.Pid)))
	kibibytes := regexp.MustCompile(field + `:\s+(\d+)`).FindSubmatch(status)[1]
	return must(strconv.Atoi(string(kibibytes))) >> 10
}
