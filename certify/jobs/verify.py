from certify.jobs.files import certificate_files as certificate_files
