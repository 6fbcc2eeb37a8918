"""moto's server. It runs in moto's own Python environment; see mock.py."""

from moto.server import main

if __name__ == "__main__":
    main()
