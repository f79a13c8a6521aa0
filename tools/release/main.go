// Release builds the archives, the Debian packages and their checksums. Run it from the project's root.
package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/alecthomas/kong"
)

// nfpm is run at a fixed version, which keeps its many dependencies out of go.mod.
const nfpm = "github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.48.0"

var versionShape = regexp.MustCompile(`^\d+\.\d+\.\d+(-[\w.]+)?$`)

type release struct {
	Version string   `arg:"" help:"Such as 0.2.0."`
	Target  []string `help:"What to build for." default:"linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64"`
	Out     string   `help:"The folder for the results." default:"dist"`
}

func main() {
	command := kong.Parse(&release{}, kong.Name("release"))
	command.FatalIfErrorf(command.Run())
}

func (r *release) Run() error {
	if !versionShape.MatchString(r.Version) {
		return errors.New("the version must be like 0.2.0 or 0.2.0-rc.1")
	}
	if err := os.MkdirAll(r.Out, 0o755); err != nil {
		return err
	}

	var files []string
	for _, target := range r.Target {
		system, processor, _ := strings.Cut(target, "/")
		built, err := r.build(system, processor)
		if err != nil {
			return fmt.Errorf("building for %s: %w", target, err)
		}
		files = append(files, built...)
	}
	return r.writeChecksums(files)
}

func (r *release) writeChecksums(files []string) error {
	var sums strings.Builder
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(content), filepath.Base(file))
		fmt.Println(file)
	}
	return os.WriteFile(filepath.Join(r.Out, "SHA256SUMS"), []byte(sums.String()), 0o644)
}

// build makes an archive of the program and its manual and, for Linux, a Debian package.
func (r *release) build(system, processor string) (files []string, err error) {
	stage, err := os.MkdirTemp("", "stayparity-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(stage)

	name := fmt.Sprintf("stayparity_%s_%s_%s", r.Version, system, processor)
	folder := filepath.Join(stage, name)
	if err := copyDocuments(folder); err != nil {
		return nil, fmt.Errorf("copying the manual: %w", err)
	}

	target := []string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + processor}
	linkerFlags := "-ldflags=-s -w -X main.version=" + r.Version
	if err := runGo(target, "build", "-trimpath", linkerFlags, "-o", folder, "./cmd/stayparity"); err != nil {
		return nil, fmt.Errorf("compiling: %w", err)
	}

	archive, pack := filepath.Join(r.Out, name+".tar.gz"), packTar
	if system == "windows" {
		archive, pack = filepath.Join(r.Out, name+".zip"), packZip
	}
	if err := writeArchive(archive, pack, os.DirFS(stage)); err != nil {
		return nil, fmt.Errorf("packing the archive: %w", err)
	}
	if system != "linux" {
		return []string{archive}, nil
	}

	deb := filepath.Join(r.Out, fmt.Sprintf("stayparity_%s_%s.deb", r.Version, processor))
	variables := []string{"VERSION=" + r.Version, "ARCH=" + processor, "BINARY=" + filepath.Join(folder, "stayparity")}
	err = runGo(variables, "run", nfpm, "package", "--config", "packaging/deb/nfpm.yaml", "--target", deb)
	if err != nil {
		return nil, fmt.Errorf("making the Debian package: %w", err)
	}
	return []string{archive, deb}, nil
}

func copyDocuments(to string) error {
	for _, pattern := range []string{"LICENSE", "*.md", "docs/*.md", "docs/*/*.md", "docs/images/*"} {
		names, _ := filepath.Glob(pattern) // it fails only on a bad pattern
		for _, name := range names {
			if err := copyFile(name, filepath.Join(to, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

func copyFile(from, to string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return os.WriteFile(to, content, 0o644)
}

func runGo(variables []string, args ...string) error {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), variables...)
	command.Stderr = os.Stderr
	return command.Run()
}
