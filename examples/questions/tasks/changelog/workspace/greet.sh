echo Hi
