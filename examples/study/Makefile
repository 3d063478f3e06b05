CFLAGS = -O2

route: route.o terrain.o
	$(CC) $(CFLAGS) route.o terrain.o -o $@

route.o terrain.o: terrain.h

clean:
	rm -f route *.o
