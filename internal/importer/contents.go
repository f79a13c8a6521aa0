package importer

import (
	"context"
	"fmt"
	"io"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// partSize keeps each write of an upload's file short.
const partSize = 1 << 20

// saveContents puts an upload's files in the database, where any node can reach them.
func (s *Service) saveContents(ctx context.Context, u *Upload) error {
	for i, file := range u.Files {
		if err := s.saveContent(ctx, u.ID, i, file); err != nil {
			return fmt.Errorf("saving %s: %w", file.Name, err)
		}
	}
	return nil
}

func (s *Service) saveContent(ctx context.Context, upload ident.ID, position int, file File) error {
	source, err := file.Open()
	if err != nil {
		return err
	}
	defer source.Close()

	for part := 0; ; part++ {
		content, err := io.ReadAll(io.LimitReader(source, partSize))
		if err != nil || len(content) == 0 {
			return err
		}

		_, err = s.DB.Insert(ctx,
			`INSERT INTO upload_parts (upload_id, file, part, content) VALUES ($1, $2, $3, $4)`,
			upload, position, part, content)
		if err != nil {
			return err
		}
	}
}

// attachContents lets an upload's files be opened from the database.
func (s *Service) attachContents(ctx context.Context, u *Upload) {
	id, scope := u.ID, u.scope()
	for i, file := range u.Files {
		load := func(part int) ([]byte, error) {
			content, err := store.Value[[]byte](ctx, s.DB, scope, `
				SELECT p.content FROM upload_parts p JOIN uploads u ON u.id = p.upload_id
				WHERE u.account_id = $account AND p.upload_id = $1 AND p.file = $2 AND p.part = $3`, id, i, part)
			return content, store.OrMissing(err, "upload")
		}
		u.Files[i].Open = func() (io.ReadCloser, error) {
			return io.NopCloser(&partReader{size: file.Size, load: load}), nil
		}
	}
}

// partReader reads a file part by part. A part that is missing fails the read.
type partReader struct {
	size   int64
	load   func(part int) ([]byte, error)
	next   int
	unread []byte
}

func (r *partReader) Read(into []byte) (int, error) {
	if len(r.unread) == 0 {
		if int64(r.next)*partSize >= r.size {
			return 0, io.EOF
		}

		var err error
		if r.unread, err = r.load(r.next); err != nil {
			return 0, err
		}
		r.next++
	}

	n := copy(into, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}
