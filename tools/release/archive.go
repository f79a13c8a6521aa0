package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
)

func writeArchive(path string, pack func(io.Writer, fs.FS) error, contents fs.FS) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(pack(file, contents), file.Close())
}

func packTar(w io.Writer, contents fs.FS) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(contents), archive.Close(), compressed.Close())
}

func packZip(w io.Writer, contents fs.FS) error {
	archive := zip.NewWriter(w)
	return errors.Join(archive.AddFS(contents), archive.Close())
}
