"""What every app uses, knowing none of them: endpoints, sockets, schemas, the server, lanes and the bus."""
