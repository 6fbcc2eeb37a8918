Welcome, all ${visitors + 1} of you
