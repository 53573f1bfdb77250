//go:build !linux && !darwin && !windows

package running

import (
	"context"
	"errors"
)

func list(context.Context) ([]process, error) {
	return nil, errors.New("lore cannot list the processes of this system")
}
