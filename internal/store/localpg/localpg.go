// Package localpg runs a throw-away PostgreSQL server on loopback, for tests and benchmarks.
package localpg

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
)

// ErrNotInstalled says that PostgreSQL's server programs were not found.
var ErrNotInstalled = errors.New(
	"PostgreSQL is not installed: initdb is neither on the PATH nor under /usr/lib/postgresql")

// Server is a running PostgreSQL.
type Server struct {
	programs string // the folder of initdb and pg_ctl
	folder   string
	options  string
	Port     int
}

// Start makes a new cluster and starts it with settings such as "fsync=off".
func Start(settings ...string) (*Server, error) {
	programs, err := findPrograms()
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "stayparity-postgres-")
	if err != nil {
		return nil, err
	}

	s := &Server{programs: programs, folder: folder}
	if err := s.create(settings); err != nil {
		s.Remove()
		return nil, err
	}
	return s, nil
}

func (s *Server) create(settings []string) (err error) {
	if os.Geteuid() == 0 {
		if err := exec.Command("chown", "nobody", s.folder).Run(); err != nil {
			return fmt.Errorf("giving the folder to nobody: %w", err)
		}
	}
	err = s.run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
	if err != nil {
		return err
	}

	if s.Port, err = FreePort(); err != nil {
		return err
	}
	s.options = fmt.Sprintf("-h 127.0.0.1 -p %d -c unix_socket_directories=", s.Port)
	for _, setting := range settings {
		s.options += " -c " + setting
	}
	return s.Resume()
}

// FreePort is a port on loopback that nothing listens on at present.
func FreePort() (int, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port, nil
}

// URL is the address of one of the server's databases; "postgres" is always there.
func (s *Server) URL(database string) string {
	return fmt.Sprintf("postgres://postgres@127.0.0.1:%d/%s?sslmode=disable", s.Port, database)
}

// Crash stops the server without a checkpoint, as a power cut would.
func (s *Server) Crash() error { return s.run("pg_ctl", "stop", "--mode=immediate") }

// Resume starts a stopped server, and waits until it takes connections.
func (s *Server) Resume() error {
	return s.run("pg_ctl", "start", "--wait", "--log="+filepath.Join(s.folder, "log"), "--options="+s.options)
}

// Remove stops the server and deletes its data.
func (s *Server) Remove() {
	_ = s.Crash() // it may not be running
	_ = os.RemoveAll(s.folder)
}

func (s *Server) run(program string, args ...string) error {
	line := append([]string{filepath.Join(s.programs, program), "--pgdata=" + filepath.Join(s.folder, "data")}, args...)
	if os.Geteuid() == 0 { // PostgreSQL refuses to run as root
		line = append([]string{"runuser", "--user=nobody", "--"}, line...)
	}

	command := exec.Command(line[0], line[1:]...)
	command.Dir = s.folder
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", program, err, output)
	}
	return nil
}

func findPrograms() (string, error) {
	if initdb, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(initdb), nil
	}
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(found[len(found)-1]), nil
	}
	return "", ErrNotInstalled
}
