#!/bin/sh
worker --peers ${peers}
