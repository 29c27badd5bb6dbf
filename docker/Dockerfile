FROM python:3.12-slim
RUN --mount=type=bind,target=/source,rw pip install --no-cache-dir /source
RUN useradd --create-home yunhan
USER yunhan
WORKDIR /home/yunhan
ENTRYPOINT ["yunhan"]
CMD ["--help"]
