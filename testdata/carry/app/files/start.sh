#!/bin/sh
serve --log ${log}
